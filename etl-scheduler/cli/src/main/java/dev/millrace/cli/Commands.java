package dev.millrace.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The commands. Building one's model takes time, so a call that names one gets only that one. */
final class Commands {
    private static final List<Class<?>> ALL = List.of(
            ReadCommand.class,
            ExplainCommand.class,
            CellsCommand.class,
            InspectCommand.class,
            ListCommand.class,
            TransferCommand.class,
            LoadCommand.class,
            FunctionsCommand.class,
            ValidateCommand.class,
            CheckCommand.class,
            ProfileCommand.class,
            DdlCommand.class,
            StateCommand.class,
            NextCommand.class,
            ConnectionsCommand.class,
            VariablesCommand.class,
            KeysCommand.class,
            UsersCommand.class,
            RunCommand.class,
            DagCommand.class,
            ServeCommand.class);

    private Commands() {}

    static CommandLine addTo(CommandLine root, String... args) {
        String word = Stream.of(args)
                .filter(arg -> !arg.equals("--verbose"))
                .findFirst()
                .orElse("");
        // "trigger" stands for "dag trigger", and so on, where no command has the name.
        named(word, ALL)
                .or(() -> named(
                        word,
                        List.of(DagCommand.class.getAnnotation(Command.class).subcommands())))
                .map(List::<Class<?>>of)
                .orElse(ALL)
                .forEach(root::addSubcommand);
        return root;
    }

    private static Optional<Class<?>> named(String word, List<Class<?>> commands) {
        return commands.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(word))
                .findFirst();
    }
}
