package io.pentacosm.table.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.value.Text;
import io.pentacosm.table.mapping.EntityMapping;
import io.pentacosm.table.mapping.TableNames;
import io.pentacosm.table.odata.QueryOptions;
import io.pentacosm.table.wire.Call;
import io.pentacosm.table.wire.EntityPayload;
import io.pentacosm.table.wire.ErrorCode;
import io.pentacosm.table.wire.Replies;
import io.pentacosm.table.wire.TableResponse;
import java.util.List;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/**
 * Finds, lists, creates and deletes tables. Creating and deleting block. A bad name is refused in Cosmos DB's words, by
 * which the Python SDK knows whose naming rules to tell its user.
 */
public record Tables(Account account) {
    private static final int MAX_NAME_LENGTH = 255;
    private static final String NEXT_TABLE_NAME = "NextTableName";

    /** In order of name. A database that does not exist has no tables. */
    public List<String> names(String database) {
        Database found = account.findDatabase(database);
        return found == null
                ? List.of()
                : found.containerDefinitions().stream()
                        .map(table -> TableNames.shown(table.name()))
                        .sorted(Text::compare)
                        .toList();
    }

    Container containerOf(Call call) {
        Container container = find(call);
        if (container == null) {
            throw Errors.tableNotFound();
        }
        return container;
    }

    TableResponse query(Call call) {
        QueryOptions options = QueryOptions.of(call.request());
        byte[] position = Continuations.get(call.request(), NEXT_TABLE_NAME);
        String first = position == null ? "" : new String(position, UTF_8);
        List<String> names = names(call.resource().database()).stream()
                .filter(name -> Text.compare(name, first) >= 0)
                .filter(name -> options.filter()
                        .matches(property -> property.equals(Replies.TABLE_NAME) ? new BsonString(name) : null))
                .toList();
        if (names.size() <= options.top()) {
            return new Replies(call).tables(names);
        }
        TableResponse page = new Replies(call).tables(names.subList(0, options.top()));
        return Continuations.put(page, NEXT_TABLE_NAME, names.get(options.top()).getBytes(UTF_8));
    }

    TableResponse get(Call call) {
        if (find(call) == null) {
            throw Errors.resourceNotFound();
        }
        return new Replies(call).table(200, call.table());
    }

    TableResponse create(Call call, byte[] body) {
        call.request().requireJsonBody();
        if (!(EntityPayload.read(body).properties().get(Replies.TABLE_NAME) instanceof BsonString given)) {
            throw ErrorCode.PROPERTIES_NEED_VALUE.because("The body must give the TableName as a string.");
        }
        String name = given.getValue();
        String container = containerName(name);
        try {
            account.ensureDatabase(call.resource().database()).createContainer(container, EntityMapping.TABLE);
        } catch (CoreException failure) {
            throw failure.kind() == CoreException.Kind.ALREADY_EXISTS
                    ? ErrorCode.TABLE_ALREADY_EXISTS.because("The table specified already exists.")
                    : failure;
        }
        Replies replies = new Replies(call);
        return replies.created(status -> replies.table(status, name)).with("Location", replies.locationOfTable(name));
    }

    TableResponse delete(Call call) {
        Container container = find(call);
        if (container == null) {
            throw Errors.resourceNotFound();
        }
        container.drop();
        return TableResponse.noContent();
    }

    private @Nullable Container find(Call call) {
        String name = storedName(call.table());
        Container container = account.findContainer(call.resource().database(), name);
        if (container == null) {
            // Another API can make a container whose name ends in a space.
            checkEnding(name);
        }
        return container;
    }

    private static String containerName(String table) {
        if (table.isEmpty() || table.length() > MAX_NAME_LENGTH) {
            throw ErrorCode.BAD_REQUEST.because(
                    "The input name is invalid. It must have 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        checkEnding(table);
        return storedName(table);
    }

    private static String storedName(String table) {
        String container = TableNames.stored(table);
        if (container == null) {
            throw ErrorCode.INVALID_INPUT.because("The table name contains an invalid character, or is reserved.");
        }
        return container;
    }

    private static void checkEnding(String table) {
        if (table.endsWith(" ")) {
            throw ErrorCode.INVALID_INPUT.because("Table name cannot end with a space.");
        }
    }
}
