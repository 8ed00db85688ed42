/** Running summaries of values, shared by groups, windows and the expressions over arrays. */
@NullMarked
package io.pentacosm.mongo.expression.accumulator;

import org.jspecify.annotations.NullMarked;
