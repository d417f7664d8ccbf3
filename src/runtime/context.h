#ifndef YOKE_RUNTIME_CONTEXT_H
#define YOKE_RUNTIME_CONTEXT_H

#include "base/stock.h"
#include "runtime/device.h"
#include "runtime/kept.h"
#include "runtime/listener.h"
#include "runtime/pool.h"
#include "runtime/staging.h"
#include "runtime/suspects.h"

struct yk_context {
    yk_object object;
    YK_CACHE_GAP(after_counts);
    yk_device *device;
    const yk_backend_ops *ops;
    yk_driver_context *driver;
    yk_queue *queue;        /* the program's default; a part of the context */
    yk_queue *service;      /* Yoke's own, for work that is behind no command; a part too */
    _Atomic uint64_t epoch; /* rises whenever a wait for a whole queue begins; see usage.h */
    yk_trace *trace;        /* held; NULL if there is none */
    yk_stock
        events; /* callbacks free them on other threads, which would fight over malloc's lock */
    yk_listeners listeners;
    yk_pool pool;
    yk_staging staging;
    yk_suspects suspects;
    yk_kept *_Atomic kept;      /* only grows; its kernels are parts of the context */
    pthread_mutex_t clock_lock; /* for measuring events' times */

    pthread_mutex_t windows_lock; /* guards its blocks' windows, and the next */
    uint64_t window_rounds;
    pthread_mutex_t queues_lock;  /* guards the next two; taken after a queue's own lock */
    LIST_HEAD(, yk_queue) queues; /* newest first; does not keep them alive */
    uint64_t queues_made;

    uint64_t number;               /* rises with each context of the process */
    LIST_ENTRY(yk_context) in_all; /* guarded by a lock in context.c */
};

extern const yk_class yk_context_class;

/* Calls `visit` for each live context, with no lock held. */
void yk_contexts_visit(void (*visit)(yk_context *context, void *data), void *data);

/* The same with their list locked, and with no hold to drop. */
void yk_contexts_inspect(void (*visit)(yk_context *context, void *data), void *data);

/* Fails unless `actual`, the context of the thing that `what` names, is the queue's. */
static inline yk_status yk_context_check_same(const yk_context *expected, const yk_context *actual,
                                              const char *what)
{
    if (actual == expected)
        return YK_OK;
    return yk_fail(YK_ERROR_WRONG_CONTEXT, "the %s belongs to another context than the queue",
                   what);
}

__attribute__((cold)) void yk_announce_in(yk_context *context, const char *call, bool constructor);

/* yk_blame and yk_blame_new, telling the listeners of a context, which may be NULL. */
static inline yk_status yk_blame_in(yk_context *context, const char *call, yk_status status)
{
    if (status != YK_OK)
        yk_announce_in(context, call, false);
    return status;
}

static inline void *yk_blame_new_in(yk_context *context, const char *call, yk_status status,
                                    void *made)
{
    if (status == YK_OK)
        return made;
    yk_announce_in(context, call, true);
    return NULL;
}

/* The end of a constructor. Publishes `made`, an object with one hold, or on failure drops it. */
static inline void *yk_publish_in(yk_context *context, const char *call, yk_status status,
                                  void *made)
{
    if (status == YK_OK)
        return yk_object_publish(made);
    yk_drop(made);
    return yk_blame_new_in(context, call, status, NULL);
}

/* For getters, and for blaming a call whose object may be anything. Sets no error. */
static inline bool yk_object_is(const void *object, const yk_class *class)
{
    return object && ((const yk_object *)object)->class == class;
}

/* The context if it is one, else NULL. */
static inline yk_context *yk_as_context(const yk_context *context)
{
    return yk_object_is(context, &yk_context_class) ? (yk_context *)context : NULL;
}

#endif
