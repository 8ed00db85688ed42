package io.pentacosm.cassandra.plan;

import io.pentacosm.cassandra.expression.Field;
import io.pentacosm.cassandra.type.Value;
import java.util.List;

/** What a statement answers. */
public sealed interface Result {
    Result NOTHING = new Nothing();

    record Nothing() implements Result {}

    /** The paging state is null on the last page. */
    record Rows(List<Field> fields, List<List<Value>> rows, Value pagingState) implements Result {}

    record KeyspaceSet(String keyspace) implements Result {}

    /** Also the event that other connections are sent. A keyspace's own change has an empty name. */
    record SchemaChange(Change change, Target target, String keyspace, String name) implements Result {
        public enum Change {
            CREATED,
            UPDATED,
            DROPPED
        }

        public enum Target {
            KEYSPACE,
            TABLE,
            TYPE
        }
    }
}
