package io.pentacosm.cassandra.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.cassandra.schema.ColumnRules;
import io.pentacosm.cassandra.schema.UserTypes;
import io.pentacosm.cassandra.syntax.Definition;
import io.pentacosm.cassandra.syntax.Parser;
import io.pentacosm.core.error.CoreException;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What another API may write to a column: anything that converts without loss. */
class TableSchemaTest {
    private static BsonValue conform(String type, String json) {
        Definition.CreateTable create =
                (Definition.CreateTable) Parser.parse("CREATE TABLE t (k int PRIMARY KEY, v " + type + ")")
                        .statement();
        UserTypes types = UserTypes.none("k");
        return new TableSchema(
                        ColumnRules.columnsOf(create, types).toRule(types).source())
                .conform(BsonDocument.parse("{v: " + json + "}"))
                .get("v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bigint         | 1                            | {$numberLong: '1'}
            tinyint        | 100.0                        | 100
            double         | 3                            | 3.0
            float          | 1.1                          | 1.1
            decimal        | 0.1                          | {$numberDecimal: '0.1'}
            varint         | '12'                         | {$numberLong: '12'}
            timestamp      | '1970-01-01T01:00:01.5+0100' | {$date: 1500}
            blob           | 'AQI='                       | {$binary: {base64: 'AQI=', subType: '00'}}
            time           | '01:02:03'                   | '01:02:03.000000000'
            set<int>       | [2, 1.0]                     | [1, 2]
            map<int, text> | [[2, 'b']]                   | {'2': 'b'}
            text           | null                         | null
            """)
    void aValueIsConverted(String type, String written, String stored) {
        assertThat(conform(type, written))
                .isEqualTo(BsonDocument.parse("{v: " + stored + "}").get("v"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tinyint            | 128
            int                | 1.5
            int                | '1'
            text               | 1
            ascii              | 'é'
            float              | 0.123456789012
            double             | {$numberLong: '9007199254740993'}
            timestamp          | '2020-01-01T00:00:00.0001Z'
            timeuuid           | '123e4567-e89b-42d3-a456-426614174000'
            uuid               | ''
            set<int>           | [1, 1]
            list<int>          | [null]
            vector<float, 2>   | [1]
            tuple<int>         | [1, 2]
            """)
    void aValueThatWouldChangeIsRefusedByName(String type, String written) {
        assertThatThrownBy(() -> conform(type, written))
                .isInstanceOf(CoreException.class)
                .hasMessageContaining("'v'");
    }
}
