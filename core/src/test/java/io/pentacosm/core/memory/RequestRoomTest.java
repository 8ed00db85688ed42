package io.pentacosm.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RequestRoomTest {
    private final RequestRoom room = new RequestRoom(100);

    @Test
    void placesAreGivenInTurnSoThatALargeRequestIsNotStarved() {
        RequestRoom.Place first = room.ask(60);
        RequestRoom.Place largerThanTheRoom = room.ask(500);
        RequestRoom.Place small = room.ask(10);
        assertThat(first.ready()).isDone();
        assertThat(small.ready()).isNotDone();

        first.close();
        first.close();
        assertThat(largerThanTheRoom.ready()).isDone();
        assertThat(small.ready()).isNotDone();

        largerThanTheRoom.close();
        assertThat(small.ready()).isDone();
    }

    @Test
    void aFullQueueShedsUntilSomeoneLeavesIt() {
        assertThat(room.ask(100).ready()).isDone();
        List<RequestRoom.Place> queue = Stream.generate(() -> room.ask(1))
                .limit(RequestRoom.MAX_WAITING)
                .toList();
        assertThatThrownBy(() -> room.ask(1).close()).hasMessageContaining("busy");

        queue.get(0).close();
        assertThat(room.ask(1).ready()).isNotDone();
    }
}
