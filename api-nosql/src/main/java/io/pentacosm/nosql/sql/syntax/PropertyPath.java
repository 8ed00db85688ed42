package io.pentacosm.nosql.sql.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An alias followed by property names, such as {@code c.address["zip code"]}. */
public record PropertyPath(String alias, List<String> names) {

    /** The path that an expression is, if it is one. */
    public static @Nullable PropertyPath of(Expression expression) {
        Deque<String> names = new ArrayDeque<>();
        Expression rest = expression;
        while (rest instanceof Expression.Member member) {
            String name = member.propertyName();
            if (name == null) {
                return null;
            }
            names.addFirst(name);
            rest = member.target();
        }
        return rest instanceof Expression.Name root ? new PropertyPath(root.name(), List.copyOf(names)) : null;
    }

    /** The name that a run of member accesses starts from, whatever their keys. */
    public static Expression.@Nullable Name rootOf(Expression expression) {
        if (expression instanceof Expression.Member member) {
            return rootOf(member.target());
        }
        return expression instanceof Expression.Name root ? root : null;
    }

    /** As a container's definition writes it: {@code /address/city}. */
    public String slashed() {
        return "/" + String.join("/", names);
    }
}
