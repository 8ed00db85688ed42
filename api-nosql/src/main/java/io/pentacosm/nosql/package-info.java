/** The NoSQL API. {@link io.pentacosm.nosql.NoSqlApi} puts its parts together. */
@NullMarked
package io.pentacosm.nosql;

import org.jspecify.annotations.NullMarked;
