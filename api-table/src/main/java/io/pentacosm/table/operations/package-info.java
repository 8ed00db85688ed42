/** What each request does to the account. */
@NullMarked
package io.pentacosm.table.operations;

import org.jspecify.annotations.NullMarked;
