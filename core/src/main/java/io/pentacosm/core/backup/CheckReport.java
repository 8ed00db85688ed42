package io.pentacosm.core.backup;

import java.util.List;

/** What a check read, and one line for each thing that it found wrong. */
public record CheckReport(int containers, long items, List<String> problems) {}
