//! How waves, towers and barricades have fared.

use jamscope_engine::diagnosis::WaveResult;
use jamscope_engine::maze::Maze;
use jamscope_engine::run::Defence;
use jamscope_engine::sim::{BarricadeRecord, TowerRecord};

use super::{Table, Terms, count, decimal, thousands};

/// The answers to "who leaks?" and "which barricade falls first?", for a maze that asks them.
pub fn defence_headlines(defence: &Defence, maze: &Maze) -> Vec<String> {
    let leaks = (maze.has_health() && !maze.is_endless()).then(|| leaks(defence));
    let fall = has_siege(defence, maze).then(|| first_fall(defence, maze));
    leaks.into_iter().chain(fall).filter(|_| maze.recording().is_none()).collect()
}

fn has_siege(defence: &Defence, maze: &Maze) -> bool {
    maze.has_attackers() && !defence.barricades.is_empty()
}

/// "Wave 3 leaks 3 of 30".
pub fn leaks(defence: &Defence) -> String {
    let leaking = || defence.waves.iter().filter(|wave| wave.leaked > 0);
    // Of waves that leak equally, the earliest is named.
    let Some(worst) = leaking().rev().max_by_key(|wave| wave.leaked) else {
        return match defence.leaked {
            0 => "Nobody leaks".into(),
            1 => "1 agent leaks".into(),
            leaked => format!("{} leak", count(leaked, "agent")),
        };
    };
    let [leaked, spawned, all] = [worst.leaked, worst.spawned, defence.leaked].map(thousands);
    let headline = format!("Wave {} leaks {leaked} of {spawned}", worst.id.number);
    if worst.leaked < defence.leaked {
        format!("{headline}, and {all} leak in all")
    } else {
        headline
    }
}

fn first_fall(defence: &Defence, maze: &Maze) -> String {
    let Some(BarricadeRecord { barricade, fell_at: Some(tick), .. }) = defence.first_fall() else {
        return "No barricade falls".into();
    };
    let order = if defence.barricades.len() > 1 { " first," } else { "" };
    let terms = Terms::of(maze);
    let (place, time) = (terms.place(barricade.area.min.centre()), terms.time((*tick).into()));
    format!("The barricade at {place} falls{order} after {time}")
}

/// Those that the maze has a use for.
pub fn defence_tables(defence: &Defence, maze: &Maze) -> Vec<Table> {
    let terms = Terms::of(maze);
    let wave = |&WaveResult { id, wave, spawned, killed, leaked }: &WaveResult| {
        let start = format!("{} s", decimal(f64::from(wave.start_ms) / 1000.0));
        [
            format!("Wave {}", id.number),
            start,
            thousands(spawned),
            thousands(killed),
            thousands(leaked),
        ]
    };
    let tower = |tower: &TowerRecord| {
        [
            format!("At {}", terms.place(tower.at.centre())),
            thousands(tower.dealt.round() as u64),
            thousands(tower.kills),
        ]
    };
    let barricade = |record: &BarricadeRecord| {
        let health = record.barricade.health.map_or("unbreakable".into(), |health| {
            format!("{} of {}", (health - record.damage).ceil(), decimal(health))
        });
        let fall = record.fell_at.map_or("–".into(), |tick| terms.time(tick.into()));
        [format!("At {}", terms.place(record.barricade.area.min.centre())), health, fall]
    };
    let waves = defence.waves.iter().filter(|_| maze.has_health()).map(wave);
    let barricades = defence.barricades.iter().filter(|_| has_siege(defence, maze)).map(barricade);
    let mut tables = vec![
        Table::new("Waves", ["", "Starts", "Spawned", "Killed", "Leaked"], waves),
        Table::new("Barricades", ["", "Health left", "Falls after"], barricades),
        Table::new("Towers", ["", "Damage dealt", "Kills"], defence.towers.iter().map(tower)),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}
