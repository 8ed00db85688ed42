/** Resources that core keeps for this API without looking inside: scripts, users and permissions. */
@NullMarked
package io.pentacosm.nosql.stored;

import org.jspecify.annotations.NullMarked;
