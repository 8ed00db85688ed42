/** Stored procedures, triggers and user-defined functions, in a JavaScript sandbox. Start at {@link io.pentacosm.nosql.script.Scripts}. */
@NullMarked
package io.pentacosm.nosql.script;

import org.jspecify.annotations.NullMarked;
