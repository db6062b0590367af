#include "computer/native/bus.h"

#include <atspi/atspi-constants.h>
#include <string.h>

#include "base/error.h"

#define ANSWER_MS 4000
#define MOST_UNANSWERED 200
#define INTERFACE_PREFIX "org.a11y.atspi."

struct ReinsBus {
	GDBusConnection *connection;
	GCancellable *cancellable;
	GMainContext *context;
	guint unanswered;
	GPtrArray *answers;
	GError *failure;
};

typedef struct {
	ReinsBus *bus;
	const char *type;
	GVariant **answer;
} Question;

/* The lease's one connection, made again if the desktop is. */
typedef struct {
	GMutex lock;
	GDBusConnection *connection;
} Keeper;

static gpointer
keeper_new(ReinsComputer *computer G_GNUC_UNUSED, GCancellable *cancellable G_GNUC_UNUSED,
	   GError **error G_GNUC_UNUSED)
{
	Keeper *keeper = g_new0(Keeper, 1);
	g_mutex_init(&keeper->lock);
	return keeper;
}

static void
keeper_free(gpointer data)
{
	Keeper *keeper = data;
	g_clear_object(&keeper->connection);
	g_mutex_clear(&keeper->lock);
	g_free(keeper);
}

static GDBusConnection *
connect_to(const char *address, GCancellable *cancellable, GError **error)
{
	return g_dbus_connection_new_for_address_sync(
		address,
		G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
			G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
		NULL, cancellable, error);
}

static GDBusConnection *
connect_through_session(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_auto(GStrv) environment = reins_computer_environment(computer);
	const char *session_address = g_environ_getenv(environment, "DBUS_SESSION_BUS_ADDRESS");
	if (session_address == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "DBUS_SESSION_BUS_ADDRESS is not set");
		return NULL;
	}

	g_autoptr(GDBusConnection) session = connect_to(session_address, cancellable, error);
	if (session == NULL)
		return NULL;
	g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
		session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", NULL,
		G_VARIANT_TYPE("(s)"), G_DBUS_CALL_FLAGS_NONE, ANSWER_MS, cancellable, error);
	if (reply == NULL)
		return NULL;

	const char *address;
	g_variant_get(reply, "(&s)", &address);
	return connect_to(address, cancellable, error);
}

ReinsBus *
reins_bus_open(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	static const ReinsComputerPart part = { keeper_new, keeper_free };
	Keeper *keeper = reins_computer_part(computer, &part, cancellable, error);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->lock);

	if (keeper->connection != NULL && g_dbus_connection_is_closed(keeper->connection))
		g_clear_object(&keeper->connection);
	if (keeper->connection == NULL)
		keeper->connection = connect_through_session(computer, cancellable, error);
	if (keeper->connection == NULL) {
		g_prefix_error(error, "there is no accessibility bus (Debian's package: "
				      "at-spi2-core): ");
		return NULL;
	}

	ReinsBus *bus = g_new(ReinsBus, 1);
	*bus = (ReinsBus){
		.connection = g_object_ref(keeper->connection),
		.cancellable = cancellable,
		.context = g_main_context_new(),
		.answers = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref),
	};
	return bus;
}

void
reins_bus_close(ReinsBus *bus)
{
	reins_bus_wait(bus);
	g_object_unref(bus->connection);
	g_main_context_unref(bus->context);
	g_ptr_array_unref(bus->answers);
	g_clear_error(&bus->failure);
	g_free(bus);
}

gboolean
reins_bus_check(const ReinsBus *bus, GError **error)
{
	if (bus->failure != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the app does not answer: %s",
			    bus->failure->message);
	return bus->failure == NULL;
}

/* A reply is a tuple of one value, which for a property is boxed. */
static GVariant *
unwrap(GVariant *reply)
{
	if (reply == NULL || g_variant_n_children(reply) != 1)
		return NULL;

	g_autoptr(GVariant) value = g_variant_get_child_value(reply, 0);
	return g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT) ? g_variant_get_variant(value)
								   : g_steal_pointer(&value);
}

static void
on_reply(GObject *connection, GAsyncResult *result, gpointer data)
{
	g_autofree Question *question = data;
	ReinsBus *bus = question->bus;
	g_autoptr(GError) error = NULL;
	g_autoptr(GVariant) reply =
		g_dbus_connection_call_finish(G_DBUS_CONNECTION(connection), result, &error);
	g_autoptr(GVariant) value = unwrap(reply);

	bus->unanswered--;
	if (error != NULL && !g_dbus_error_is_remote_error(error) && bus->failure == NULL)
		bus->failure = g_steal_pointer(&error);
	if (value != NULL && g_variant_is_of_type(value, G_VARIANT_TYPE(question->type))) {
		/* Now flat, so that strings borrowed from its children stay where they are. */
		g_variant_get_data(value);
		*question->answer = value;
		g_ptr_array_add(bus->answers, g_steal_pointer(&value));
	}
}

static void
wait_until_unanswered(ReinsBus *bus, guint most)
{
	while (bus->unanswered > most)
		g_main_context_iteration(bus->context, TRUE);
}

void
reins_bus_wait(ReinsBus *bus)
{
	wait_until_unanswered(bus, 0);
}

static void
send_question(Question question, ReinsObject object, const char *interface, const char *method,
	      GVariant *floating)
{
	g_autoptr(GVariant) arguments = floating != NULL ? g_variant_ref_sink(floating) : NULL;
	ReinsBus *bus = question.bus;

	*question.answer = NULL;
	wait_until_unanswered(bus, MOST_UNANSWERED);
	if (bus->failure != NULL || object.path == NULL || !g_dbus_is_name(object.application))
		return;

	bus->unanswered++;
	g_main_context_push_thread_default(bus->context);
	g_dbus_connection_call(bus->connection, object.application, object.path, interface, method,
			       arguments, NULL, G_DBUS_CALL_FLAGS_NONE, ANSWER_MS, bus->cancellable,
			       on_reply, g_memdup2(&question, sizeof question));
	g_main_context_pop_thread_default(bus->context);
}

static char *
interface_of(const char *member)
{
	return g_strdup_printf(INTERFACE_PREFIX "%.*s", (int)strcspn(member, "."), member);
}

void
reins_bus_ask(ReinsBus *bus, ReinsObject object, const char *member, GVariant *arguments,
	      const char *type, GVariant **answer)
{
	g_autofree char *interface = interface_of(member);

	send_question((Question){ bus, type, answer }, object, interface, strchr(member, '.') + 1,
		      arguments);
}

void
reins_bus_ask_property(ReinsBus *bus, ReinsObject object, const char *member, const char *type,
		       GVariant **answer)
{
	g_autofree char *interface = interface_of(member);

	send_question((Question){ bus, type, answer }, object, "org.freedesktop.DBus.Properties",
		      "Get", g_variant_new("(ss)", interface, strchr(member, '.') + 1));
}

GVariant *
reins_bus_call(ReinsBus *bus, ReinsObject object, const char *member, GVariant *arguments,
	       const char *type)
{
	GVariant *answer;

	reins_bus_ask(bus, object, member, arguments, type, &answer);
	reins_bus_wait(bus);
	return answer;
}

GVariant *
reins_bus_property(ReinsBus *bus, ReinsObject object, const char *member, const char *type)
{
	GVariant *answer;

	reins_bus_ask_property(bus, object, member, type, &answer);
	reins_bus_wait(bus);
	return answer;
}

ReinsObject
reins_bus_object(GVariant *reference)
{
	ReinsObject object = { 0 };

	if (reference != NULL)
		g_variant_get(reference, "(&s&o)", &object.application, &object.path);
	return g_strcmp0(object.path, ATSPI_DBUS_PATH_NULL) != 0 ? object : (ReinsObject){ 0 };
}

ReinsObject
reins_bus_item(GVariant *references, gsize index)
{
	g_autoptr(GVariant) reference = g_variant_get_child_value(references, index);
	return reins_bus_object(reference);
}

GArray *
reins_bus_find_applications(ReinsBus *bus, int pid)
{
	static const ReinsObject registry = { ATSPI_DBUS_NAME_REGISTRY, ATSPI_DBUS_PATH_ROOT };
	static const ReinsObject daemon = { "org.freedesktop.DBus", "/org/freedesktop/DBus" };
	GVariant *roots = reins_bus_call(bus, registry, "Accessible.GetChildren", NULL, "a(so)");
	const gsize count = roots != NULL ? g_variant_n_children(roots) : 0;
	g_autofree GVariant **pids = g_new0(GVariant *, count);
	GArray *found = g_array_new(FALSE, FALSE, sizeof(ReinsObject));

	for (gsize i = 0; i < count; i++) {
		const ReinsObject root = reins_bus_item(roots, i);
		if (root.path != NULL)
			send_question((Question){ bus, "u", &pids[i] }, daemon, daemon.application,
				      "GetConnectionUnixProcessID",
				      g_variant_new("(s)", root.application));
	}
	reins_bus_wait(bus);
	for (gsize i = 0; i < count; i++) {
		const ReinsObject root = reins_bus_item(roots, i);
		if (pids[i] != NULL && g_variant_get_uint32(pids[i]) == (guint32)pid)
			g_array_append_val(found, root);
	}
	return found;
}
