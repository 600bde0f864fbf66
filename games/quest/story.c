/* The islanders, and what they and the stones have to say. */
#include "quest.h"

static const struct saying call[] = {
    { "Ίριδα! Το πηγάδι μας στέρεψε!", "Iris! Our well has run dry!" },
    { "Ο χάλκινος ταύρος έκλεψε το φεγγάρι που έλαμπε μέσα του.",
      "The bronze bull has stolen the moon that shone in it." },
    { "Τρία νυχτολούλουδα ανοίγουν τον ναό.", "Three night flowers open the temple." },
    { "Πάρε το σπαθί μου, και πρόσεχε τους λύκους!", "Take my sword, and beware of the wolves!" },
    { 0 },
};
static const struct saying advice[] = {
    { "Τα λουλούδια ανθίζουν μόνο τη νύχτα. Περίμενε δίπλα στη φωτιά.",
      "The flowers bloom only at night. Wait beside the fire." },
    { 0 },
};
static const struct saying onwards[] = { { "Ο ναός είναι πέρα από τη γέφυρα.", "The temple is beyond the bridge." },
                                         { 0 } };
static const struct saying welcome[] = { { "Το φεγγάρι! Ρίξε το στο πηγάδι!", "The moon! Drop it into the well!" },
                                         { 0 } };
static const struct saying thanks[] = {
    { "Το νερό γύρισε! Σ' ευχαριστούμε, Ίριδα.", "The water is back! Thank you, Iris." },
    { "Απόψε θα χορέψει όλο το νησί!", "Tonight the whole island will dance!" },
    { 0 },
};
static const struct saying fisher[] = {
    { "Ένα λουλούδι φυτρώνει στην παραλία, ανάμεσα στα καβούρια.", "One flower grows on the beach, among the crabs." },
    { "Τα άλλα δύο είναι στο δάσος.", "The other two are in the forest." },
    { 0 },
};
static const struct saying shepherd[] = {
    { "Κράτα το κουμπί πατημένο, και μετά άφησέ το. Θα γίνεις σβούρα!",
      "Hold the button down, and then let go. You will spin like a top!" },
    { 0 },
};
static const struct saying goat[] = { { "Μπεεε!", "Baaa!" }, { 0 } };
static const struct saying ghost[] = {
    { "Μη φοβάσαι. Κάποτε φύλαγα τον ναό.", "Have no fear. I once kept the temple." },
    { "Οι θάμνοι στα ανατολικά κρύβουν έναν θησαυρό.", "The bushes to the east hide a treasure." },
    { 0 },
};
static const struct saying tablet[] = {
    { "Το χάλκινο δέρμα δεν τρυπιέται. Χτύπα τον ταύρο όταν ζαλιστεί.",
      "Bronze skin cannot be pierced. Strike the bull when it is dazed." },
    { 0 },
};
static const struct saying gates[LANDS][2] = {
    { { "Τρία άνθη της νύχτας με ανοίγουν.", "Three flowers of the night open me." } },
    { { "Άναψε τις τρεις φωτιές με το σπαθί σου.", "Light the three fires with your sword." } },
};

static void say(const char *name, const fbk_sprite *portrait, float pitch, const struct saying *pages)
{
    talk = (struct talk){ pages, name, portrait, pitch, 0 };
}

static void elder_says(const struct saying *pages)
{
    say("Γιαγιά · Grandmother", art.people[ELDER][FRONT].standing, 1.2F, pages);
}

static void answer_as_elder(void)
{
    struct progress *progress = &quest.progress;
    elder_says(!progress->has_sword                          ? call
               : progress->has_moon                          ? welcome
               : progress_count(progress->flowers) < FLOWERS ? advice
                                                             : onwards);
    progress->has_sword = true;
}

static void try_gate(fbk_actor *gate)
{
    if (quest.progress.land == TEMPLE || progress_count(quest.progress.flowers) < FLOWERS) {
        say("Πύλη · Gate", gate->sprite, 0.4F, gates[quest.progress.land]);
        return;
    }
    quest.progress.opened_temple = true;
    fixtures_open_gate(gate);
}

static void open_chest(fbk_actor *chest)
{
    if (quest.progress.opened_chest) return;
    quest.progress.opened_chest = true;
    quest.hearts = progress_most_hearts();
    chest->sprite = art.things[OPEN_CHEST];
    arcade.score += 1000;
    arcade_play(sounds.treasure, chest->x);
    arcade_banner("A fifth heart!", NULL);
    progress_save();
}

/* The full well is the next tile of its tileset. */
static void fill_well(const fbk_actor *place)
{
    fbk_object *well = fbk_map_object(quest.scene->map, "well");
    arcade_require(well);
    well->cell++;
    quest.passage = WINNING;
    sky_clear();
    arcade_flash(0xffffff, 1, SECOND);
    arcade_play(sounds.treasure, place->x);
    arcade_ring(place->x, place->y - 22, 90, RAMP_BLUE);
    elder_says(thanks);
}

void story_answer(fbk_actor *speaker)
{
    switch ((enum speaker)speaker->state) {
    case SPEAKER_ELDER: answer_as_elder(); break;
    case SPEAKER_FISHER: say("Ψαράς · Fisherman", art.people[FISHER][FRONT].standing, 0.55F, fisher); break;
    case SPEAKER_SHEPHERD: say("Βοσκοπούλα · Shepherdess", art.people[SHEPHERD][FRONT].standing, 1.6F, shepherd); break;
    case SPEAKER_GOAT: say("Κατσίκα · Goat", speaker->sprite, 2, goat); break;
    case SPEAKER_GHOST: say("Φάντασμα · Ghost", art.people[GHOST][FRONT].standing, 0.8F, ghost); break;
    case SPEAKER_TABLET: say("Επιγραφή · Inscription", speaker->sprite, 0.4F, tablet); break;
    case SPEAKER_HEARTH: quest.passage = RESTING; break;
    case SPEAKER_GATE: try_gate(speaker); break;
    case SPEAKER_CHEST: open_chest(speaker); break;
    case SPEAKER_WELL:
        if (quest.progress.has_moon)
            fill_well(speaker);
        else
            answer_as_elder();
        break;
    }
}

/* People stop and turn to a hero who comes near. `value[0]` is who they are, and `value[1]` their way along a path. */
static void stroll(fbk_actor *self)
{
    const bool greets = distance_to(self, quest.hero) < 30, walks = self->path && !greets;
    if (self->path_speed != 0) self->value[1] = self->path_speed < 0 ? -1 : 1;
    self->path_speed = walks ? 0.35F * (float)self->value[1] : 0;
    if (self->state == SPEAKER_GOAT) {
        if (self->dx != 0) self->style.flip = self->dx < 0 ? FBK_FLIP_X : 0;
        return;
    }
    art_turn(self, (enum person)self->value[0],
             greets  ? angle_to(self, quest.hero)
             : walks ? fbk_atan2(self->dy, self->dx)
                     : 90,
             walks);
    if (self->state != SPEAKER_GHOST) return;
    self->hidden = !sky_is_night();
    self->shape = self->hidden ? FBK_SHAPE_NONE : FBK_SHAPE_BOX;
    self->z = 3 + 2 * fbk_sin((float)self->age * 3);
}

/* One whose object is a polyline walks along it. */
static void spawn_person(const char *name, enum speaker speaker, enum person person)
{
    spawn_all(name, (fbk_actor){ .kind = KIND_SPEAKER,
                                 .state = (int)speaker,
                                 .value = { (int)person },
                                 .sprite = art.people[person][FRONT].standing,
                                 .animation = speaker == SPEAKER_GOAT ? art.beasts[GOAT] : NULL,
                                 .path = fbk_map_path(quest.scene->map, name),
                                 .at_path_end = speaker == SPEAKER_GOAT ? FBK_WRAP : FBK_BOUNCE,
                                 .box = figure_body,
                                 .feet = figure_feet,
                                 .solid = speaker != SPEAKER_GHOST,
                                 .task = stroll });
}

void story_spawn_people(void)
{
    spawn_person("elder", SPEAKER_ELDER, ELDER);
    spawn_person("fisher", SPEAKER_FISHER, FISHER);
    spawn_person("shepherd", SPEAKER_SHEPHERD, SHEPHERD);
    spawn_person("goat", SPEAKER_GOAT, SHEPHERD);
    spawn_person("ghost", SPEAKER_GHOST, GHOST);
}
