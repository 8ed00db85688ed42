/** The aggregation pipeline and its stages. */
@NullMarked
package io.pentacosm.mongo.aggregation;

import org.jspecify.annotations.NullMarked;
