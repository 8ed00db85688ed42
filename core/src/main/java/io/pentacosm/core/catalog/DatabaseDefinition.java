package io.pentacosm.core.catalog;

/**
 * A database as the catalog holds it.
 *
 * @param id positive, and never reused by a database or a container
 * @param modifiedTicks when the settings last changed, in 100 ns since 1970
 * @param highestUnits the highest throughput ever set
 */
public record DatabaseDefinition(
        int id, String name, DatabaseSettings settings, long modifiedTicks, int highestUnits) {}
