/* Reducing a set of weighted colours by merging the pairs that change the picture least (Ward's method). */
#ifndef FB_SHARING_MERGE_H
#define FB_SHARING_MERGE_H

#include <fbkit/palette.h>

enum { FBK_MAX_CLUSTERS = 2 * FBK_COLORS };

struct fbk_cluster {
    float rgb[3];
    float weight;
    float slack; /* how much further its pixels may move from their colours */
    bool fixed;  /* it stays as it is, though others may join it */
    bool hud;    /* only clusters that agree in this merge */
    bool copied; /* it keeps its place when it merges, and joins no fixed cluster that lacks this flag */
    int into;    /* the cluster that it has joined, or its own number */
};

struct fbk_cluster fbk_cluster_of(int number, uint32_t rgb, float weight, float slack);
uint32_t fbk_cluster_color(const struct fbk_cluster *cluster);

/*
 * Makes `merges` merges, or as many as the slack allows. Of two clusters that are alike in their flags, the earlier one
 * remains. Afterwards each `into` names a cluster that remains.
 */
void fbk_merge_clusters(struct fbk_cluster *clusters, int count, int merges);

#endif
