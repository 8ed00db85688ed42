package io.pentacosm.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.pentacosm.core.Container;
import io.pentacosm.core.TestAccount;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.IndexDefinition.Field;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.OrderedEncoding;
import io.pentacosm.core.value.TermType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.bson.BsonValue;

/** Whatever the layout, the indexes and the page size, a selection gives the items that a plain filter of all of them gives. */
class PlannerPropertyTest {
    private static final FieldPath A = FieldPath.of("a");
    private static final FieldPath B = FieldPath.of("b");
    private static final FieldPath MIXED = FieldPath.of("m");
    private static final FieldPath NESTED = FieldPath.of("n", "x");
    private static final FieldPath SPARSE = FieldPath.of("s");
    private static final FieldPath PK = TestAccount.PK;
    private static final List<FieldPath> PATHS = List.of(A, A, B, B, MIXED, NESTED, SPARSE, PK, FieldPath.ID);
    private static final List<BsonValue> SCALARS = List.of(
            new BsonInt32(0),
            new BsonInt64(1),
            new BsonDouble(1),
            new BsonDouble(2.5),
            new BsonInt32(3),
            new BsonString(""),
            new BsonString("a"),
            new BsonString("ab"),
            new BsonString("b"),
            new BsonString("l".repeat(900) + "1"),
            new BsonString("l".repeat(900) + "2"),
            BsonNull.VALUE,
            BsonBoolean.TRUE,
            new BsonDateTime(5));
    private static final Map<TermType, Integer> RANKS = Maps.asMap(EnumSet.allOf(TermType.class), TermType::tag);
    private static final Set<AccessPath.Kind> KINDS_SEEN = EnumSet.noneOf(AccessPath.Kind.class);

    private static TestAccount test;
    private static List<Container> containers;

    @BeforeContainer
    static void fill() {
        test = new TestAccount(settings -> settings.withShards(3), RocksStore::inMemory);
        List<IndexDefinition> declared = List.of(
                IndexDefinition.ascending("ab", A, B),
                IndexDefinition.ofFields("Ba", List.of(new Field(B, true), new Field(A, false))),
                IndexDefinition.ofFields("M", List.of(new Field(MIXED, true))),
                IndexDefinition.ascending("nm", NESTED, MIXED),
                IndexDefinition.ascending("s", SPARSE));
        containers = new ArrayList<>();
        for (KeyLayout keys : List.of(
                KeyLayout.hashed(List.of(PK), 1),
                KeyLayout.hashed(List.of(PK, FieldPath.ID), 2),
                KeyLayout.sorted(List.of(PK), KeyLayout.Spelling.STRINGS_BARE),
                KeyLayout.sorted(List.of(FieldPath.ID), KeyLayout.Spelling.IDS_BARE))) {
            for (List<IndexDefinition> indexes :
                    List.of(List.<IndexDefinition>of(), List.of(IndexDefinition.automatic()), declared)) {
                containers.add(filled(test.container(ContainerSettings.of(keys).withIndexes(indexes))));
            }
        }
    }

    @AfterContainer
    static void close() {
        test.close();
        assertThat(KINDS_SEEN).containsExactlyInAnyOrder(AccessPath.Kind.values());
    }

    @Property(seed = "1", tries = 150)
    void everySelectionGivesTheSameItems(@ForAll long seed) {
        Random random = new Random(seed);
        for (Container container : containers) {
            Condition condition = condition(random, 2);
            Order order = order(random);
            Key partition = random.nextInt(4) == 0 ? Key.of(pick(random, SCALARS)) : null;
            HashRange hashes = random.nextInt(4) == 0
                    ? container
                            .partitions()
                            .range(pick(random, container.partitions().all()))
                    : HashRange.ALL;
            Selection unscoped =
                    Selection.all().where(condition).orderedBy(order).inHashes(hashes);
            Selection selection = partition == null ? unscoped : unscoped.inPartition(partition);
            ItemReader reader = container.reader(Meter.exempt());
            List<Item> expected = reader.select(Selection.all()).stream()
                    .filter(item -> matches(item, condition)
                            && hashes.contains(container
                                    .partitions()
                                    .effectiveKey(item.key().partition())))
                    .filter(item -> partition == null
                            || partition.equals(Key.of(item.key().partition().get(0))))
                    .toList();

            ItemCursor cursor = reader.select(selection);
            List<Long> atOnce = numbers(
                    cursor.stream().filter(item -> matches(item, condition)).toList());

            KINDS_SEEN.add(cursor.path().kind());
            assertThat(atOnce).as("%s", cursor.path()).containsExactlyInAnyOrderElementsOf(numbers(expected));
            assertThat(numbers(oneByOne(reader, selection).stream()
                            .filter(item -> matches(item, condition))
                            .toList()))
                    .as("%s resumed", cursor.path())
                    .isEqualTo(atOnce);
            if (cursor.ordered() && !(order instanceof Order.Any)) {
                assertThat(atOnce).as("%s in %s", cursor.path(), order).isEqualTo(numbers(sorted(expected, order)));
            }
        }
    }

    private static Container filled(Container container) {
        Random random = new Random(7);
        for (int round = 0; round < 3; round++) {
            test.account().transact(Meter.exempt(), transaction -> {
                for (int i = 0; i < 40; i++) {
                    BsonDocument body = body(random);
                    ItemKey key = container
                            .addresses()
                            .keyOf(
                                    Key.of(
                                            random.nextInt(3) == 0
                                                    ? pick(random, SCALARS)
                                                    : new BsonInt32(random.nextInt(30))),
                                    body);
                    transaction.on(container).edit(key, old -> random.nextInt(8) == 0 ? null : Draft.of(body));
                }
                return true;
            });
        }
        return container;
    }

    private static BsonDocument body(Random random) {
        BsonDocument body = new BsonDocument("pk", random.nextBoolean() ? new BsonString("a") : pick(random, SCALARS))
                .append("a", new BsonInt32(random.nextInt(4)))
                .append("b", new BsonString(pick(random, List.of("", "a", "ab", "b"))))
                .append("m", mixed(random));
        BsonValue nested = new BsonDocument("x", mixed(random));
        body.put(
                "n",
                random.nextBoolean() ? nested : new BsonArray(List.of(nested, new BsonDocument("x", mixed(random)))));
        return random.nextBoolean() ? body : body.append("s", new BsonInt32(random.nextInt(4)));
    }

    private static BsonValue mixed(Random random) {
        return random.nextInt(4) == 0
                ? new BsonArray(Stream.generate(() -> mixed(random))
                        .limit(random.nextInt(4))
                        .toList())
                : pick(random, SCALARS);
    }

    private static Condition condition(Random random, int depth) {
        int shape = random.nextInt(depth == 0 ? 2 : 6);
        if (shape < 2) {
            return Condition.in(
                    pick(random, PATHS),
                    Stream.generate(() -> range(random))
                            .limit(random.nextInt(4) == 0 ? 3 : 1)
                            .toList());
        }
        List<Condition> parts =
                Stream.generate(() -> condition(random, depth - 1)).limit(2).toList();
        return shape == 2 ? Condition.always() : shape == 3 ? Condition.or(parts) : Condition.and(parts);
    }

    private static ValueRange range(Random random) {
        BsonValue value = pick(random, SCALARS);
        return switch (random.nextInt(9)) {
            case 0 -> ValueRange.above(value, random.nextBoolean());
            case 1 -> ValueRange.below(value, random.nextBoolean());
            case 2 -> ValueRange.startingWith(pick(random, List.of("a", "l".repeat(800))));
            case 3 -> ValueRange.ofType(pick(random, List.of(TermType.NUMBER, TermType.ARRAY, TermType.MISSING)));
            default -> ValueRange.equalTo(value);
        };
    }

    private static Order order(Random random) {
        if (random.nextBoolean()) {
            return pick(
                    random,
                    List.of(
                            Order.ANY,
                            Order.ANY,
                            Order.ANY,
                            Order.KEY,
                            Order.KEY_REVERSED,
                            Order.CREATION,
                            Order.CREATION_REVERSED));
        }
        return new Order.ByValues(
                Stream.generate(() -> new Field(pick(random, PATHS), random.nextBoolean()))
                        .limit(1L + random.nextInt(2))
                        .toList(),
                RANKS,
                true);
    }

    private static boolean matches(Item item, Condition condition) {
        if (condition instanceof Condition.In in) {
            return valuesAt(item, in.path())
                    .anyMatch(value -> in.ranges().stream()
                            .anyMatch(range -> range.encoded().contains(OrderedEncoding.encode(value))));
        }
        return condition instanceof Condition.Or or
                ? or.any().stream().anyMatch(part -> matches(item, part))
                : condition.conjuncts().stream().allMatch(part -> matches(item, part));
    }

    private static Stream<BsonValue> valuesAt(Item item, FieldPath path) {
        return path.equals(FieldPath.ID) ? Stream.of(item.key().id().get(0)) : reach(item.body(), path.names());
    }

    private static Stream<BsonValue> reach(BsonValue value, List<String> names) {
        if (value instanceof BsonArray array) {
            return Stream.concat(
                    names.isEmpty() ? Stream.of(array) : Stream.empty(),
                    array.stream().flatMap(element -> reach(element, names)));
        }
        return names.isEmpty()
                ? Stream.of(value)
                : reach(value.asDocument().get(names.get(0), Key.MISSING), names.subList(1, names.size()));
    }

    private static List<Item> sorted(List<Item> inKeyOrder, Order order) {
        Comparator<Item> byNumber = Comparator.comparingLong(Item::number);
        if (order instanceof Order.ByValues byValues) {
            Comparator<Item> comparator = Comparator.comparing(item -> 0);
            for (Field field : byValues.fields()) {
                comparator = comparator.thenComparing(
                        item -> OrderedEncoding.encode(
                                valuesAt(item, field.path()).findFirst().orElse(Key.MISSING)),
                        field.descending() ? Bytes.ORDER.reversed() : Bytes.ORDER);
            }
            return inKeyOrder.stream()
                    .sorted(comparator.thenComparing(
                            byValues.fields().get(0).descending() ? byNumber.reversed() : byNumber))
                    .toList();
        }
        List<Item> forward = order instanceof Order.ByKey
                ? inKeyOrder
                : inKeyOrder.stream().sorted(byNumber).toList();
        return (order.equals(Order.KEY) || order.equals(Order.CREATION)) ? forward : Lists.reverse(forward);
    }

    private static List<Item> oneByOne(ItemReader reader, Selection selection) {
        List<Item> items = new ArrayList<>();
        ItemCursor cursor = reader.select(selection);
        for (Item item = cursor.next(); item != null; item = cursor.next()) {
            items.add(item);
            cursor = reader.select(selection.after(cursor.position()));
        }
        return items;
    }

    private static List<Long> numbers(List<Item> items) {
        return items.stream().map(Item::number).toList();
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
