package io.pentacosm.core.store.postgres;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Statements that travel to the server together, in one round trip, and run in order. */
final class Script {
    /** Takes one row of a statement's result. */
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private final StringJoiner sql = new StringJoiner(";");
    private final List<Object> parameters = new ArrayList<>();
    private final List<RowReader> readers = new ArrayList<>();

    @CanIgnoreReturnValue
    Script execute(String statement, Object... values) {
        return query(row -> {}, statement, values);
    }

    @CanIgnoreReturnValue
    Script query(RowReader reader, String statement, Object... values) {
        sql.add(statement);
        Collections.addAll(parameters, values);
        readers.add(reader);
        return this;
    }

    /** Adds the other script's statements after these. */
    @CanIgnoreReturnValue
    Script then(Script other) {
        sql.merge(other.sql);
        parameters.addAll(other.parameters);
        readers.addAll(other.readers);
        return this;
    }

    void run(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.toString())) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setObject(i + 1, parameters.get(i));
            }
            boolean hasRows = statement.execute();
            for (RowReader reader : readers) {
                if (hasRows) {
                    readAll(statement, reader);
                }
                hasRows = statement.getMoreResults();
            }
        }
    }

    private static void readAll(PreparedStatement statement, RowReader reader) throws SQLException {
        try (ResultSet rows = statement.getResultSet()) {
            while (rows.next()) {
                reader.read(rows);
            }
        }
    }
}
