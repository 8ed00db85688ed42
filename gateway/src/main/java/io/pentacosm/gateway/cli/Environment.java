package io.pentacosm.gateway.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Reads options from the environment: {@code --mongo-port} from {@code PENTACOSM_MONGO_PORT}, and so on. */
record Environment(Map<String, String> variables) {
    /** Options that answer one question. Any of them on the command line overrules all of them in the environment. */
    private static final List<Set<String>> ALTERNATIVES = List.of(
            Set.of("--data", "--in-memory", "--store"), Set.of("--key", "--emulator"), Set.of("--url", "--nosql-port"));

    /** The arguments, with the options of their command that only the environment gives. */
    String[] complete(CommandLine commands, String[] arguments) {
        CommandLine command =
                arguments.length == 0 ? null : commands.getSubcommands().get(arguments[0]);
        if (command == null) {
            return arguments;
        }
        List<String> all = new ArrayList<>(List.of(arguments));
        for (OptionSpec option : command.getCommandSpec().options()) {
            String name = option.longestName();
            String value = variables.getOrDefault(variable(name), "");
            if (value.isEmpty() || option.usageHelp() || option.versionHelp() || isAnswered(name, arguments)) {
                continue;
            }
            if (!option.typeInfo().isBoolean()) {
                all.add(1, name + "=" + value);
            } else if (isOn(command, name, value)) {
                all.add(1, name);
            }
        }
        return all.toArray(String[]::new);
    }

    private static String variable(String option) {
        return "PENTACOSM_" + option.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
    }

    private static boolean isAnswered(String option, String[] arguments) {
        Set<String> answers = ALTERNATIVES.stream()
                .filter(names -> names.contains(option))
                .findAny()
                .orElse(Set.of(option));
        return List.of(arguments).stream().anyMatch(argument -> answers.contains(argument.split("=", 2)[0]));
    }

    private static boolean isOn(CommandLine command, String option, String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "1", "yes", "on" -> true;
            case "false", "0", "no", "off" -> false;
            default -> throw new ParameterException(command, variable(option) + " must be true or false");
        };
    }
}
