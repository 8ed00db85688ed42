package io.pentacosm.core.store;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.util.function.BiConsumer;

/** Lets a test act, or wait, just before a call reaches a store. */
public final class WatchedStore {
    private WatchedStore() {}

    /** The watcher gets the method's name and its arguments, on the caller's thread. */
    public static Store of(Store store, BiConsumer<String, Object[]> watcher) {
        return Reflection.newProxy(Store.class, (proxy, method, arguments) -> {
            watcher.accept(method.getName(), arguments == null ? new Object[0] : arguments);
            try {
                return method.invoke(store, arguments);
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
        });
    }
}
