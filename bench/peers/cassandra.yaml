cluster_name: bench
num_tokens: 1
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
commitlog_sync: batch
listen_address: 127.0.0.1
rpc_address: 127.0.0.1
native_transport_port: @PORT@
storage_port: @SECOND_PORT@
auto_snapshot: false
read_request_timeout: 60s
range_request_timeout: 60s
write_request_timeout: 60s
seed_provider:
  - class_name: org.apache.cassandra.locator.SimpleSeedProvider
    parameters:
      - seeds: "127.0.0.1:@SECOND_PORT@"
