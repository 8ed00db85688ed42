/** Geometry on the sphere and the plane, for the geospatial operators and indexes. */
@NullMarked
package io.pentacosm.mongo.geo;

import org.jspecify.annotations.NullMarked;
