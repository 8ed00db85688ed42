/** Backup, restore and the check of a store against itself. */
@NullMarked
package io.pentacosm.core.backup;

import org.jspecify.annotations.NullMarked;
