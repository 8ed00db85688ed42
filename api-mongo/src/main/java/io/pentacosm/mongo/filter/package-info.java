/** The query language: a filter's syntax tree, its parser, and what each operator matches. */
@NullMarked
package io.pentacosm.mongo.filter;

import org.jspecify.annotations.NullMarked;
