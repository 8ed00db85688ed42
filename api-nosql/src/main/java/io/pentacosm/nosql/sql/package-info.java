/**
 * The query language, apart from any store. {@link io.pentacosm.nosql.sql.CompiledQuery} checks a syntax tree and
 * turns it into closures, once; {@link io.pentacosm.nosql.sql.QueryRun} runs them over items.
 */
@NullMarked
package io.pentacosm.nosql.sql;

import org.jspecify.annotations.NullMarked;
