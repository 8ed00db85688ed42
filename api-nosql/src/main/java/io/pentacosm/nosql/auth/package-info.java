/** Who may do what: signatures made with account keys, and resource tokens. */
@NullMarked
package io.pentacosm.nosql.auth;

import org.jspecify.annotations.NullMarked;
