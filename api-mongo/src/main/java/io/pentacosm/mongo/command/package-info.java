/** The commands, one class for each family. {@link io.pentacosm.mongo.command.Commands} lists them all. */
@NullMarked
package io.pentacosm.mongo.command;

import org.jspecify.annotations.NullMarked;
