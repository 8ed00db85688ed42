package io.pentacosm.core.rule;

import org.bson.BsonDocument;

/** A rule as a container's definition stores it: the name its compiler is registered under, and its source. */
public record Rule(String language, BsonDocument source) {}
