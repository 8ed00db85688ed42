/** What every running query has: its context, its time limit, and the stream of rows that it yields. */
@NullMarked
package io.pentacosm.mongo.execution;

import org.jspecify.annotations.NullMarked;
