//! What a state's name says of whether an agent wants to move.

/// What a state is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It goes somewhere.
    Travels,
    /// It moves, but not by the shortest way, as on a patrol.
    Roams,
    /// It stands on purpose, to fight or work. So it has got to where it was going.
    Works,
    /// It stands for any other reason that its game knows of, as to wait or because it is dead.
    Rests,
    /// It has nothing to do. A game also says so of an agent that has given up.
    Idles,
    /// A person steers it, so nothing that it does is a fault.
    Plays,
}

/// Each is matched at the start of a word, so `attack` covers `attacking`.
const STEMS: [(Activity, &str); 5] = [
    (
        Activity::Roams,
        "patrol wander roam stroll search explor flee kite kiting straf circl orbit danc dodg evad \
         graz scout escort dash lung leap",
    ),
    (
        Activity::Travels,
        "walk mov run going goto chas follow approach return seek travel march carry leav pursu \
         advanc retreat navigat path sprint charg haul deliver fetch enrout heading driv fly swim \
         commut evacuat",
    ),
    (
        Activity::Rests,
        "wait look dead die dying death rest hold reload stun frozen freez hurt hit queu paus spawn \
         hid watch scan ride seat emote taunt busy disabl inactiv knock",
    ),
    (
        Activity::Works,
        "attack work sleep sit eat talk chat guard fight combat melee shoot fir aim cast gather \
         harvest mine mining dig chop build repair craft farm fish heal serv shop trad unload load \
         deposit drop collect pick interact use using garrison strik siege perform reading pray cook",
    ),
    (
        Activity::Idles,
        "idl stand stop halt arriv done finish park settl still none ready stay reach",
    ),
];

impl Activity {
    /// By the usual words. The last part of a name such as `COMBAT.APPROACHING` counts most, and
    /// within a part such as `MoveToAttack` a word for moving does.
    pub(crate) fn named(state: &str) -> Option<Self> {
        if state.eq_ignore_ascii_case("player") {
            return Some(Self::Plays);
        }
        state.rsplit(['.', '/', ':', '>']).find_map(|part| {
            let words = words(part);
            let has = |stems: &str| {
                stems.split(' ').any(|stem| words.iter().any(|word| word.starts_with(stem)))
            };
            let is_travel = words.iter().any(|word| matches!(&**word, "go" | "to"));
            let found = STEMS.iter().find(|row| has(row.1) || is_travel && row.0 == Self::Travels);
            let is_denied = words.first().is_some_and(|word| matches!(&**word, "not" | "no"));
            found.map(|row| row.0).filter(|_| !is_denied)
        })
    }

    /// What a user means by saying that a state does or does not rest.
    pub fn chosen(rests: bool) -> Self {
        if rests { Self::Rests } else { Self::Travels }
    }

    /// Whether an agent may stand.
    pub fn stands(self) -> bool {
        matches!(self, Self::Works | Self::Rests | Self::Idles)
    }
}

/// In lower case. A capital after a small letter starts a word.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_small) = (String::new(), false);
    for letter in name.chars() {
        if was_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        was_small = letter.is_lowercase();
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::Activity::*;
    use super::*;

    #[test]
    fn names_as_games_write_them() {
        for (name, activity) in [
            ("idle", Some(Idles)),
            ("INDIVIDUAL.IDLE", Some(Idles)),
            ("INDIVIDUAL.COMBAT.APPROACHING", Some(Travels)),
            ("INDIVIDUAL.COMBAT.ATTACKING", Some(Works)),
            ("State::Dead", Some(Rests)),
            ("attack_move", Some(Travels)),
            ("GoToWork", Some(Travels)),
            ("WaitingForPath", Some(Travels)),
            ("PatrolState", Some(Roams)),
            ("ready", Some(Idles)),
            ("not_moving", None),
            ("3", None),
        ] {
            assert_eq!(Activity::named(name), activity, "{name}");
        }
    }
}
