/*
 * Usage: load PORT CONNECTIONS ROUNDS
 *
 * Opens all the connections to an echo server on loopback. Then each sends ROUNDS messages, one at
 * a time, and checks every byte that comes back. Prints the requests a second.
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 64, MOST_EVENTS = 1024, MOST_SECONDS = 300 };

typedef struct {
    int socket;
    long round;
    size_t received;
    char message[MESSAGE_BYTES];
} Connection;

static void require(bool condition, const char *failure) {
    if (condition)
        return;
    fprintf(stderr, "load: %s\n", failure);
    exit(1);
}

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void open_connection(Connection *connection, int epoll, long port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = connection};
    const int on = 1;
    connection->socket = socket(AF_INET, SOCK_STREAM, 0);
    require(connection->socket >= 0, "cannot open a socket; see `ulimit -n`");
    setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    require(connect(connection->socket, (struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect");
    require(epoll_ctl(epoll, EPOLL_CTL_ADD, connection->socket, &event) == 0, "epoll_ctl failed");
}

/* No two messages are alike, and they have every byte value between them. */
static void send_message(Connection *connection) {
    char *message = connection->message;
    int length = snprintf(message, MESSAGE_BYTES, "%d:%ld:", connection->socket, connection->round);
    for (int i = length; i < MESSAGE_BYTES; i++)
        message[i] = (char)(i * 31L + connection->round + connection->socket);
    connection->received = 0;
    require(send(connection->socket, message, MESSAGE_BYTES, MSG_NOSIGNAL) == MESSAGE_BYTES,
            "cannot send");
}

/* Returns true once the whole message has come back. */
static bool receive(Connection *connection) {
    char bytes[2 * MESSAGE_BYTES];
    ssize_t count = recv(connection->socket, bytes, sizeof bytes, 0);
    require(count > 0, "the server closed a connection");
    require(connection->received + (size_t)count <= MESSAGE_BYTES &&
                memcmp(bytes, connection->message + connection->received, (size_t)count) == 0,
            "the server sent the wrong bytes");
    connection->received += (size_t)count;
    return connection->received == MESSAGE_BYTES;
}

static void exchange(Connection *connections, long count, int epoll, long last_round) {
    for (long i = 0; i < count; i++)
        send_message(&connections[i]);
    for (long unfinished = count; unfinished > 0;) {
        struct epoll_event events[MOST_EVENTS];
        int ready = epoll_wait(epoll, events, MOST_EVENTS, -1);
        for (int i = 0; i < ready; i++) {
            Connection *connection = events[i].data.ptr;
            if (!receive(connection))
                continue;
            if (connection->round++ < last_round)
                send_message(connection);
            else
                unfinished--;
        }
    }
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: load PORT CONNECTIONS ROUNDS");
    long port = strtol(argv[1], NULL, 10);
    long count = strtol(argv[2], NULL, 10);
    long rounds = strtol(argv[3], NULL, 10);
    require(count > 0 && rounds > 0, "CONNECTIONS and ROUNDS must be positive");
    Connection *connections = calloc((size_t)count, sizeof *connections);
    int epoll = epoll_create1(0);
    require(connections && epoll >= 0, "cannot start");
    alarm(MOST_SECONDS);

    for (long i = 0; i < count; i++)
        open_connection(&connections[i], epoll, port);
    exchange(connections, count, epoll, 0); /* untimed: it waits until all are accepted */
    double start = seconds_now();
    exchange(connections, count, epoll, rounds);
    printf("%.0f\n", (double)(count * rounds) / (seconds_now() - start));
    free(connections);
    return 0;
}
