package io.pentacosm.mongo.request;

import static io.pentacosm.mongo.error.ErrorCode.COMMAND_NOT_FOUND;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The commands by name. It is filled once, before the first request. */
public final class CommandTable {
    private final Map<String, Command> commands = new HashMap<>();
    private final Map<String, Command.Shortcut> shortcuts = new HashMap<>();

    public void add(String name, Command.Handler handler, Trait... traits) {
        commands.put(name, new Command(name, handler, Sets.immutableEnumSet(List.of(traits))));
    }

    public void alias(String alias, String name) {
        commands.put(alias, require(name));
    }

    public void addShortcut(String name, Command.Shortcut shortcut) {
        shortcuts.put(name, shortcut);
    }

    public Command require(String name) {
        Command command = commands.get(name);
        if (command == null) {
            throw COMMAND_NOT_FOUND.error("no such command: '" + name + "'");
        }
        return command;
    }

    public SortedMap<String, Command> all() {
        return new TreeMap<>(commands);
    }

    @Nullable
    CompletableFuture<BsonDocument> tryShortcut(Command command, Request request) {
        Command.Shortcut shortcut = shortcuts.get(command.name());
        return shortcut == null ? null : shortcut.tryRun(request);
    }
}
