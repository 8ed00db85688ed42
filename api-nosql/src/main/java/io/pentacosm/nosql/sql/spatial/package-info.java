/** GeoJSON shapes on the WGS 84 ellipsoid or on a plane. JTS decides how they relate. */
@NullMarked
package io.pentacosm.nosql.sql.spatial;

import org.jspecify.annotations.NullMarked;
