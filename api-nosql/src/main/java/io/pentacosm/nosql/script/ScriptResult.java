package io.pentacosm.nosql.script;

import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * What a script leaves behind.
 *
 * @param body the body that it set, or the one it was given; null if there is none
 * @param log what it wrote with {@code console.log}
 */
public record ScriptResult(@Nullable BsonValue body, String log) {}
