package io.pentacosm.gateway.admin;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.bson.BsonDocument;

/** Runs operations on an account, in this JVM or over HTTP. Failures are {@link io.pentacosm.core.error.CoreException}s. */
@FunctionalInterface
public interface Admin {
    @CanIgnoreReturnValue
    BsonDocument call(Operation operation, Target target, BsonDocument arguments);
}
