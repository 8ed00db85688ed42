package io.pentacosm.gateway.admin;

import io.pentacosm.core.host.AccountKey;
import org.bson.BsonDocument;

/**
 * One request whose signature is good.
 *
 * @param key the key that signed it
 * @param host the name under which the client reached the server
 */
public record Call(Operation operation, Target target, BsonDocument arguments, AccountKey key, String host) {}
