#include "support/room_tracer.h"

enum {
    BOUNCES = 1000000, // rays are sent until they have made this many
    BINS = 12 * ROOM_BINS_A_SECOND,
};

#define SPEED 343.0
#define SPENT 1e-6     // of a ray's energy
#define CLEARANCE 1e-7 // metres, at which a ray leaves a wall
#define OVERLAP 1e-9   // of triangles, so that no ray slips between two

// A point's dot products with `across`, from the corner, are its barycentric coordinates.
typedef struct facet {
    ear_vector corner, normal, across[2];
    const room_material *material;
} facet;

typedef struct ray {
    ear_vector from, direction;
    double travelled;
    double energy[ROOM_OCTAVES]; // but for the air, which is taken off on arrival
} ray;

typedef struct tracer {
    facet facets[ROOM_TRIANGLES_MAX];
    size_t facet_count;
    room_tracing job;
    room_response *responses;
    size_t first, end; // the octaves that are being traced
    uint64_t random;
} tracer;

double room_air_loss(size_t octave) {
    static const double db_a_kilometre[ROOM_OCTAVES] = {0.44, 1.31, 2.73, 4.66, 9.89, 29.7};
    return db_a_kilometre[octave] / 1000 * log(10) / 10;
}

static double air_share(const tracer *self, size_t octave, double metres) {
    return self->job.no_air ? 1 : exp(-room_air_loss(octave) * metres);
}

static double uniform(tracer *self) {
    self->random = self->random * 6364136223846793005U + 1442695040888963407U;
    return (double)(self->random >> 11) * 0x1p-53;
}

static ear_vector any_direction(tracer *self) {
    for (;;) {
        ear_vector point;
        point.x = 2 * uniform(self) - 1;
        point.y = 2 * uniform(self) - 1;
        point.z = 2 * uniform(self) - 1;
        double square = ear_vector_dot(point, point);
        if (square <= 1 && square > 1e-6)
            return ear_vector_unit(point);
    }
}

static facet facet_of(const room_triangle *triangle) {
    ear_vector a = ear_vector_subtract(triangle->corners[1], triangle->corners[0]);
    ear_vector b = ear_vector_subtract(triangle->corners[2], triangle->corners[0]);
    ear_vector normal = ear_vector_cross(a, b);
    double scale = 1 / ear_vector_dot(normal, normal);
    return (facet){triangle->corners[0],
                   ear_vector_unit(normal),
                   {ear_vector_scale(ear_vector_cross(b, normal), scale),
                    ear_vector_scale(ear_vector_cross(normal, a), scale)},
                   &triangle->material};
}

// The first within `*distance`, which is then the distance to it.
static const facet *first_hit(const tracer *self, ear_vector from, ear_vector direction,
                              double *distance) {
    const facet *hit = NULL;
    for (const facet *each = self->facets; each < self->facets + self->facet_count; each++) {
        ear_vector offset = ear_vector_subtract(from, each->corner);
        double t = -ear_vector_dot(offset, each->normal) / ear_vector_dot(direction, each->normal);
        if (!(t > 0 && t < *distance))
            continue;
        offset = ear_vector_along(offset, direction, t);
        double u = ear_vector_dot(offset, each->across[0]);
        double v = ear_vector_dot(offset, each->across[1]);
        if (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP) {
            hit = each;
            *distance = t;
        }
    }
    return hit;
}

// The length of ray within a sphere, over its volume, is the energy through a square metre there.
// At 1 m the direct sound has 1 / (4 pi) of that.
static void receive(tracer *self, size_t receiver, const ray *path, double length) {
    ear_vector middle = self->job.receivers[receiver];
    ear_vector offset = ear_vector_subtract(middle, path->from);
    double radius = self->job.radius, nearest = ear_vector_dot(offset, path->direction);
    double half_squared = radius * radius - ear_vector_dot(offset, offset) + nearest * nearest;
    if (half_squared <= 0 || nearest < 0 || nearest > length)
        return;
    double metres = path->travelled + nearest;
    double straight = ear_vector_length(ear_vector_subtract(middle, self->job.source));
    size_t bin = (size_t)(fmax(metres - straight, 0) / SPEED * ROOM_BINS_A_SECOND);
    double weight = 2 * sqrt(half_squared) * 3 / (radius * radius * radius);
    for (size_t octave = self->first; octave < self->end && bin < BINS; octave++)
        self->responses[receiver].reflected[octave].bins[bin] +=
            path->energy[octave] * weight * air_share(self, octave, metres);
}

// False once the ray is spent.
static bool reflect(tracer *self, ray *path, const facet *wall, double distance) {
    double approach = ear_vector_dot(path->direction, wall->normal);
    ear_vector outward = ear_vector_scale(wall->normal, approach < 0 ? 1 : -1);
    path->from = ear_vector_along(path->from, path->direction, distance - CLEARANCE);
    path->travelled += distance;
    // Directions to a sphere that rests on the wall follow Lambert's law.
    if (uniform(self) < wall->material->scattering[self->first])
        path->direction = ear_vector_unit(ear_vector_add(outward, any_direction(self)));
    else
        path->direction = ear_vector_along(path->direction, wall->normal, -2 * approach);
    bool alive = false;
    for (size_t octave = self->first; octave < self->end; octave++) {
        path->energy[octave] *= 1 - wall->material->absorption[octave];
        alive |= path->energy[octave] > SPENT;
    }
    return alive && path->travelled < SPEED * BINS / ROOM_BINS_A_SECOND;
}

// Returns its bounces, counting its escape as one.
static size_t send_ray(tracer *self) {
    ray path = {.from = self->job.source, .direction = any_direction(self)};
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++)
        path.energy[octave] = 1;
    for (size_t bounces = 1;; bounces++) {
        double distance = INFINITY;
        const facet *wall = first_hit(self, path.from, path.direction, &distance);
        for (size_t receiver = 0; bounces > 1 && receiver < self->job.receiver_count; receiver++)
            receive(self, receiver, &path, distance);
        if (!wall || !reflect(self, &path, wall, distance))
            return bounces;
    }
}

static void trace_octaves(tracer *self) {
    size_t rays = 0;
    for (size_t bounces = 0; bounces < BOUNCES; rays++)
        bounces += send_ray(self);
    for (size_t receiver = 0; receiver < self->job.receiver_count; receiver++)
        for (size_t octave = self->first; octave < self->end; octave++)
            for (size_t bin = 0; bin < BINS; bin++)
                self->responses[receiver].reflected[octave].bins[bin] /= (double)rays;
}

static bool scatter_alike(const tracer *self, size_t a, size_t b) {
    for (size_t n = 0; n < self->facet_count; n++)
        if (self->facets[n].material->scattering[a] != self->facets[n].material->scattering[b])
            return false;
    return true;
}

static room_response direct_response(const tracer *self, ear_vector receiver) {
    ear_vector line = ear_vector_subtract(receiver, self->job.source);
    double metres = ear_vector_length(line);
    bool blocked = first_hit(self, self->job.source, ear_vector_unit(line), &metres) != NULL;
    room_response response;
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++) {
        response.direct[octave] = blocked ? 0 : air_share(self, octave, metres) / (metres * metres);
        response.reflected[octave] = (room_histogram){test_keep(BINS, sizeof(double)), BINS};
    }
    return response;
}

room_response *room_trace(const test_room *room, room_tracing tracing) {
    tracer self = {.facet_count = room->count, .job = tracing, .random = 1};
    for (size_t n = 0; n < room->count; n++)
        self.facets[n] = facet_of(&room->triangles[n]);
    self.responses = test_keep(tracing.receiver_count, sizeof(room_response));
    for (size_t receiver = 0; receiver < tracing.receiver_count; receiver++)
        self.responses[receiver] = direct_response(&self, tracing.receivers[receiver]);
    // Octaves take the same paths, and so can share rays, only where they scatter alike.
    for (; self.first < ROOM_OCTAVES; self.first = self.end) {
        while (self.end < ROOM_OCTAVES && scatter_alike(&self, self.first, self.end))
            self.end++;
        trace_octaves(&self);
    }
    return self.responses;
}

room_histogram room_whole_response(const room_response *response, size_t octave) {
    room_histogram whole = {test_keep(BINS, sizeof(double)), BINS};
    memcpy(whole.bins, response->reflected[octave].bins, BINS * sizeof(double));
    whole.bins[0] += response->direct[octave];
    return whole;
}
