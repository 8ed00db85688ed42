/** Who may do what: shared keys and shared access signatures. */
@NullMarked
package io.pentacosm.table.auth;

import org.jspecify.annotations.NullMarked;
