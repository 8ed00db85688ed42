package io.pentacosm.core.catalog;

/**
 * An index of one container.
 *
 * @param id never reused in the container
 * @param ready false while older items are being added; writes keep it up, but no read uses it
 */
public record IndexState(int id, IndexDefinition definition, boolean ready) {}
