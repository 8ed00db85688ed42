/** Runs queries a page at a time, over containers and lists, and plans them for the SDKs. Start at {@link io.pentacosm.nosql.query.Queries}. */
@NullMarked
package io.pentacosm.nosql.query;

import org.jspecify.annotations.NullMarked;
