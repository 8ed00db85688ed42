package io.pentacosm.cassandra.type;

import static io.pentacosm.cassandra.error.CqlException.require;

import java.util.List;
import java.util.Map;

/**
 * A user-defined type.
 *
 * @param formerNames the position of each field that was renamed, by the name that stored values may still use
 */
public record UserType(
        String keyspace,
        String name,
        List<String> fieldNames,
        List<CqlType> parameters,
        Map<String, Integer> formerNames,
        boolean frozen)
        implements FieldsType {
    /** The position of the field that has or had this name, or -1. */
    public int positionOfStored(String fieldName) {
        int position = fieldNames.indexOf(fieldName);
        return position >= 0 ? position : formerNames.getOrDefault(fieldName, -1);
    }

    public int positionOf(String fieldName) {
        int position = fieldNames.indexOf(fieldName);
        require(position >= 0, "Unknown field '%s' in the user type %s", fieldName, name);
        return position;
    }

    @Override
    public boolean isMultiCell() {
        return !frozen;
    }

    @Override
    public UserType freeze() {
        return new UserType(keyspace, name, fieldNames, parameters, formerNames, true);
    }

    @Override
    public boolean sameShape(CompositeType other) {
        return other instanceof UserType user && user.name.equals(name) && user.keyspace.equals(keyspace);
    }

    @Override
    public String toString() {
        return frozen ? "frozen<" + Names.quote(name) + ">" : Names.quote(name);
    }
}
