/** What handlers are given and how they are found: the call, its scope, and the table of routes. */
@NullMarked
package io.pentacosm.nosql.route;

import org.jspecify.annotations.NullMarked;
