package io.pentacosm.mongo.update;

/** What one operator does at one path. */
@FunctionalInterface
interface Modifier {
    void apply(Slot slot);
}
