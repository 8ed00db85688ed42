package io.pentacosm.cassandra.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A type as written. Only a vector has a dimension. */
public record TypeName(QualifiedName name, List<TypeName> parameters, int dimension) {
    @Override
    public String toString() {
        String more = dimension > 0 ? ", " + dimension : "";
        return parameters.isEmpty()
                ? name.toString()
                : name + parameters.stream().map(Object::toString).collect(joining(", ", "<", more + ">"));
    }
}
