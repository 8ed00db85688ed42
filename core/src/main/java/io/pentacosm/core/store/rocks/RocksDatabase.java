package io.pentacosm.core.store.rocks;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.WouldBlock;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.Env;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksMemEnv;
import org.rocksdb.RocksObject;
import org.rocksdb.WriteOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open RocksDB with its native resources. Using one after it is freed would crash the JVM, so all use goes through here. */
final class RocksDatabase implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RocksDatabase.class);
    private static final long CACHE_BYTES = 256L << 20;

    /** Work on the open database. */
    interface Use<T extends @Nullable Object> {
        T apply(RocksDB database) throws RocksDBException;
    }

    private final Deque<RocksObject> resources = new ArrayDeque<>();
    private final StampedLock inUse = new StampedLock();
    private final RocksDB database;
    private final WriteOptions writeOptions;
    private boolean closed;

    /** Null keeps the data in memory. */
    RocksDatabase(@Nullable Path folder) throws RocksDBException {
        RocksDB.loadLibrary();
        BlockBasedTableConfig tables = new BlockBasedTableConfig()
                .setBlockCache(own(new LRUCache(CACHE_BYTES)))
                .setFilterPolicy(own(new BloomFilter(10)));
        Env env = folder == null ? own(new RocksMemEnv(Env.getDefault())) : Env.getDefault();
        Options options = own(new Options())
                .setEnv(env)
                .setCreateIfMissing(true)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setTableFormatConfig(tables)
                .setMemtablePrefixBloomSizeRatio(0.02)
                .setMemtableWholeKeyFiltering(true)
                .setAllowConcurrentMemtableWrite(false)
                .setMaxWriteBufferNumber(3)
                // Each range delete makes reads of its memtable dearer.
                .setMemtableMaxRangeDeletions(500)
                .setMaxOpenFiles(512)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2);
        writeOptions = own(new WriteOptions()).setSync(folder != null).setDisableWAL(folder == null);
        options.setAvoidFlushDuringShutdown(folder == null);
        try {
            database = own(RocksDB.open(options, folder == null ? "/memory" : folder.toString()));
        } catch (RocksDBException failure) {
            resources.forEach(RocksObject::close);
            throw failure;
        }
    }

    WriteOptions writeOptions() {
        return writeOptions;
    }

    <T extends @Nullable Object> T use(Use<T> work) {
        long stamp = inUse.tryReadLock();
        try {
            if (stamp == 0 || closed) {
                throw new CoreException(CoreException.Kind.UNAVAILABLE, "The server is shutting down.");
            }
            return work.apply(database);
        } catch (RocksDBException failure) {
            throw translate(failure);
        } finally {
            if (stamp != 0) {
                inUse.unlockRead(stamp);
            }
        }
    }

    <R extends RocksObject> R own(R resource) {
        resources.push(resource);
        return resource;
    }

    @Override
    public void close() {
        database.cancelAllBackgroundWork(false);
        long stamp = inUse.writeLock();
        try {
            closed = true;
            resources.forEach(RocksObject::close);
        } finally {
            inUse.unlockWrite(stamp);
        }
    }

    private static RuntimeException translate(RocksDBException failure) {
        org.rocksdb.Status status = failure.getStatus();
        if (status != null && status.getCode() == org.rocksdb.Status.Code.Incomplete) {
            return new WouldBlock();
        }
        LOG.warn("The store failed: {}", failure.getMessage());
        boolean full = status != null && status.getSubCode() == org.rocksdb.Status.SubCode.NoSpace;
        return new CoreException(
                CoreException.Kind.UNAVAILABLE,
                full ? "The server's disk is full." : "The store failed; the server's log has the cause.");
    }
}
