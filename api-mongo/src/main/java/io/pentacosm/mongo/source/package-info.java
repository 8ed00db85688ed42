/** The stages that begin a pipeline with something other than a plain query. */
@NullMarked
package io.pentacosm.mongo.source;

import org.jspecify.annotations.NullMarked;
