package io.pentacosm.cassandra.expression;

import static io.pentacosm.cassandra.error.CqlException.require;

import io.pentacosm.cassandra.schema.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The bind markers of one statement, which get their names and types from where they stand. */
public final class Variables {
    private final SortedMap<Integer, Field> byIndex = new TreeMap<>();
    private final Map<String, Integer> byPlace = new HashMap<>();

    void declare(int index, String place, Field field) {
        byIndex.put(index, field);
        byPlace.put(place, index);
    }

    /** All of them, once the statement is compiled. */
    public List<Field> toList(int markerCount) {
        require(byIndex.size() == markerCount, "A bind marker stands where none can be used");
        return List.copyOf(byIndex.values());
    }

    /** The marker of each column, by which drivers route a request; none unless all the columns have one. */
    public List<Integer> markersOf(List<Column> columns) {
        List<Integer> markers = columns.stream()
                .flatMap(column -> Stream.ofNullable(byPlace.get(column.name())))
                .toList();
        return markers.size() == columns.size() ? markers : List.of();
    }
}
