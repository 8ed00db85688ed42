package io.pentacosm.mongo.expression;

import io.pentacosm.mongo.execution.Row;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The state of one evaluation: the row, and the variables that operators such as {@code $let} bind. */
final class Frame {
    private final Row row;
    private final BsonDocument current;
    private final @Nullable BsonValue[] slots;

    Frame(Row row, BsonDocument current, int slotCount) {
        this.row = row;
        this.current = current;
        this.slots = new BsonValue[slotCount];
    }

    Row row() {
        return row;
    }

    /** Where field paths start. */
    BsonDocument current() {
        return current;
    }

    @Nullable
    BsonValue get(int slot) {
        return slots[slot];
    }

    void set(int slot, @Nullable BsonValue value) {
        slots[slot] = value;
    }
}
