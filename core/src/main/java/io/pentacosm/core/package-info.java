/** An account of databases, containers and items, as all five APIs share it. Start at {@link io.pentacosm.core.Account}. */
@NullMarked
package io.pentacosm.core;

import org.jspecify.annotations.NullMarked;
