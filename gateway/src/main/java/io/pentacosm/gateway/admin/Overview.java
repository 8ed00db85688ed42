package io.pentacosm.gateway.admin;

import static io.pentacosm.gateway.admin.Messages.document;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.ResourceType;
import org.bson.BsonDocument;

/** What the account holds, and how a container's load is spread. */
final class Overview {
    private Overview() {}

    static BsonDocument catalog(Account account) {
        return document(
                "databases",
                account.databases().stream().map(Overview::database).toList());
    }

    static BsonDocument partitions(Container container) {
        Partitions partitions = container.partitions();
        return document(
                "partitions",
                partitions.all().stream()
                        .map(each -> partition(partitions, each))
                        .toList());
    }

    private static BsonDocument database(Database database) {
        return document(
                "name",
                database.name(),
                "containers",
                database.containerDefinitions().stream()
                        .map(Overview::container)
                        .toList());
    }

    /** The link is made of rids, since other APIs allow names that no URL can hold. */
    private static BsonDocument container(ContainerDefinition container) {
        Throughput throughput = container.settings().throughput();
        return document(
                "name", container.name(),
                "link", SystemFields.self(ResourceType.CONTAINER, SystemFields.rid(container)),
                "partitionKey", Creation.partitionKeyOf(container.settings()),
                "throughput", throughput == null ? 0 : throughput.units());
    }

    private static BsonDocument partition(Partitions partitions, PhysicalPartition partition) {
        Partitions.Size size = partitions.size(partition);
        return document(
                "id", partition.id(),
                "items", size.items(),
                "bytes", size.bytes(),
                "units", partitions.unitsUsed(partition));
    }
}
