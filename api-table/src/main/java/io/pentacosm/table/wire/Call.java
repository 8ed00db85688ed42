package io.pentacosm.table.wire;

import java.util.Set;

/** A request that has been understood: what it asks for, of what, and in which form it wants the reply. */
public record Call(TableRequest request, Operation operation, Resource resource, Metadata metadata) {
    private static final Set<String> QUERY_OPTIONS = Set.of("$filter", "$select", "$top", "$format");

    public static Call of(TableRequest request) {
        refuseUnsupported(request);
        Resource resource = ResourcePath.parse(request.rawPath());
        Operation operation = Operation.of(request, resource);
        Metadata metadata = operation == Operation.BATCH ? Metadata.MINIMAL : Metadata.askedBy(request);
        return new Call(request, operation, resource, metadata);
    }

    private static void refuseUnsupported(TableRequest request) {
        String component = request.parameter("comp");
        if (component != null) {
            String feature = switch (component) {
                case "acl" -> "Stored access policies are";
                case "properties" -> "Service properties are";
                case "stats" -> "Service statistics are";
                default -> "The component '" + component + "' is";
            };
            throw ErrorCode.NOT_IMPLEMENTED.because(feature + " not supported.");
        }
        for (String name : request.parameters().keySet()) {
            if (name.startsWith("$") && !QUERY_OPTIONS.contains(name)) {
                throw ErrorCode.NOT_IMPLEMENTED.because("The query option " + name + " is not supported.");
            }
        }
    }

    /** The table that is addressed, for the operations that have one. */
    public String table() {
        return ((Resource.InTable) resource).table();
    }
}
