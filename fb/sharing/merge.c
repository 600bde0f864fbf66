#include "fb/sharing/merge.h"

#include "core/memory.h"
#include "fb/color/rgb.h"

#include <fbkit/math.h>
#include <float.h>

struct fbk_cluster fbk_cluster_of(int number, uint32_t rgb, float weight, float slack)
{
    struct fbk_cluster cluster = { .weight = weight, .slack = slack, .fixed = slack == 0, .into = number };
    FBK_EACH_CHANNEL (c) cluster.rgb[c] = (float)fbk_channel(rgb, c);
    return cluster;
}

uint32_t fbk_cluster_color(const struct fbk_cluster *cluster)
{
    return fbk_rgb((int)(cluster->rgb[0] + 0.5F), (int)(cluster->rgb[1] + 0.5F), (int)(cluster->rgb[2] + 0.5F));
}

static inline float squared_distance(const struct fbk_cluster *a, const struct fbk_cluster *b)
{
    float sum = 0;
    FBK_EACH_CHANNEL (c) sum += (a->rgb[c] - b->rgb[c]) * (a->rgb[c] - b->rgb[c]);
    return sum;
}

/* How far `a` moves towards `b`: to their weighted mean, or as near to it as the slack of both allows. */
static inline float move_of(const struct fbk_cluster *a, const struct fbk_cluster *b, float distance)
{
    const float to_mean = distance * b->weight / (a->weight + b->weight);
    return FBK_CLAMP(to_mean, distance - b->slack, a->slack);
}

/* The error that merging would add, or FLT_MAX if it is not allowed or adds more than `best`. `a` is not fixed. */
static inline float cost_of(const struct fbk_cluster *a, const struct fbk_cluster *b, float best)
{
    const float squared = squared_distance(a, b), slack = a->slack + b->slack;
    if (squared * a->weight * b->weight >= best * (a->weight + b->weight) || squared > slack * slack ||
        a->hud != b->hud || (a->copied && b->fixed && !b->copied))
        return FLT_MAX;
    const float distance = fbk_sqrt(squared), ours = move_of(a, b, distance), theirs = distance - ours;
    return a->weight * ours * ours + b->weight * theirs * theirs;
}

struct partner {
    float cost;
    int number;
};

static struct partner best_partner(const struct fbk_cluster *clusters, int count, int number)
{
    struct partner best = { FLT_MAX, -1 };
    if (clusters[number].fixed || clusters[number].into != number) return best;
    for (int i = 0; i < count; i++) {
        if (i == number || clusters[i].into != i) continue;
        const float cost = cost_of(&clusters[number], &clusters[i], best.cost);
        if (cost < best.cost) best = (struct partner){ cost, i };
    }
    return best;
}

static void merge(struct fbk_cluster *a, struct fbk_cluster *b)
{
    if (b->fixed) {
        a->into = b->into;
        return;
    }
    const float distance = fbk_sqrt(squared_distance(a, b)), ours = move_of(a, b, distance);
    const bool b_remains = a->copied == b->copied ? b < a : b->copied;
    struct fbk_cluster merged = b_remains ? *b : *a;
    for (int c = 0; c < 3 && distance > 0; c++) merged.rgb[c] = a->rgb[c] + (b->rgb[c] - a->rgb[c]) * ours / distance;
    merged.weight = a->weight + b->weight;
    merged.slack = FBK_MAX(FBK_MIN(a->slack - ours, b->slack - (distance - ours)), 0);
    *a = *b = merged;
}

void fbk_merge_clusters(struct fbk_cluster *clusters, int count, int merges)
{
    struct partner partners[FBK_MAX_CLUSTERS];
    for (int i = 0; i < count && merges > 0; i++) partners[i] = best_partner(clusters, count, i);
    for (; merges > 0 && count > 0; merges--) {
        int a = 0;
        for (int i = 1; i < count; i++)
            if (partners[i].cost < partners[a].cost) a = i;
        const int b = partners[a].number;
        if (b < 0) break;
        merge(&clusters[a], &clusters[b]);
        const int moved = clusters[b].fixed ? a : b;
        for (int i = 0; i < count; i++)
            if (i == a || i == b || partners[i].number == a || partners[i].number == moved)
                partners[i] = best_partner(clusters, count, i);
    }
    for (int i = 0; i < count; i++)
        while (clusters[clusters[i].into].into != clusters[i].into) clusters[i].into = clusters[clusters[i].into].into;
}
