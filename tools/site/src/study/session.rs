//! One open study board.

use pentad::format::sgf::{self, Purpose};
use pentad::format::{Move, Record, Replay};
use pentad::{Color, Point, Size};
use serde::{Deserialize, Serialize};

use super::library::{Annotation, Stored};
use super::open::{Source, title};
use super::tree::Tree;
use super::work::{Finding, Task, add_proof};
use crate::app::App;
use crate::guard::Visitor;
use crate::pool::Job;
use crate::position::Position;
use crate::refusal::{Refusal, Result};
use crate::socket::Socket;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum StudyRequest {
    Open(Source),
    Go {
        ply: usize,
    },
    Branch {
        index: usize,
    },
    Play {
        point: Point,
    },
    /// Edits the database at the position on the board.
    Annotate {
        annotation: Annotation,
    },
    /// Stops what is under way, and starts this if it is given.
    Work {
        task: Option<Task>,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum StudyNews {
    /// A source has been read, with these games in it.
    Opened {
        games: Vec<String>,
    },
    /// The tree has changed.
    Tree {
        sgf: String,
    },
    Place(Box<Place>),
    Working {
        task: Option<Task>,
    },
}

#[derive(Serialize)]
struct Place {
    title: String,
    position: Position,
    path: Vec<usize>,
    ply: usize,
    line: Vec<LineMove>,
    variations: Vec<String>,
    comment: Option<String>,
    /// Why the line stops short.
    illegal: Option<String>,
    stored: Option<Stored>,
}

#[derive(Serialize)]
struct LineMove {
    color: Color,
    #[serde(rename = "move")]
    label: String,
    has_variations: bool,
}

pub struct StudySession<'a> {
    app: &'a App,
    visitor: &'a Visitor,
    socket: &'a mut Socket,
    tree: Tree,
    task: Option<Task>,
    job: Option<Job<Result<Finding>>>,
}

impl<'a> StudySession<'a> {
    pub fn new(app: &'a App, visitor: &'a Visitor, socket: &'a mut Socket) -> Result<Self> {
        let tree = Tree::new(Replay::new(Record::new(Size::STANDARD), None)?.record, Vec::new())?;
        Ok(Self { app, visitor, socket, tree, task: None, job: None })
    }

    pub async fn run(mut self) {
        loop {
            let done = tokio::select! {
                finding = Job::next(&mut self.job) => self.tell(finding).await,
                request = self.socket.receive() => {
                    let Some(request) = request else { return };
                    async { self.handle(request?).await }.await
                }
            };
            self.socket.tell_refusal(done).await;
        }
    }

    async fn handle(&mut self, request: StudyRequest) -> Result<()> {
        match request {
            StudyRequest::Open(source) => {
                let league = self.app.library.as_ref().and_then(|library| library.league);
                let source = league.into_iter().fold(source, Source::or_on);
                let (tree, games) = self.app.pool.short.run(|| source.open()).await?;
                self.work(None).await?;
                self.tree = tree;
                self.socket.send(&StudyNews::Opened { games }).await;
                return self.edit(|_| Ok(())).await;
            }
            StudyRequest::Go { ply } => self.tree.go(ply),
            StudyRequest::Branch { index } => self.tree.branch(index)?,
            StudyRequest::Play { point } => return self.edit(move |tree| tree.play(point)).await,
            StudyRequest::Annotate { annotation } => {
                let library =
                    self.app.library.as_ref().ok_or_else(|| Refusal::invalid("the server has no database"))?;
                library.annotate(self.tree.game(), annotation, self.visitor).await?;
            }
            StudyRequest::Work { task } => return self.work(task).await,
        }
        self.show().await
    }

    /// A large tree takes a while to copy and to write, so that is done on the pool.
    async fn edit(&mut self, edit: impl FnOnce(&mut Tree) -> Result<()> + Send + 'static) -> Result<()> {
        let mut tree = self.tree.clone();
        let edited = self.app.pool.short.run(move || {
            edit(&mut tree)?;
            let mut text = Vec::new();
            sgf::write(&mut text, tree.record(), Purpose::Game).map_err(Refusal::failure)?;
            Ok((tree, String::from_utf8(text).map_err(Refusal::failure)?))
        });
        let sgf;
        (self.tree, sgf) = edited.await?;
        self.socket.send(&StudyNews::Tree { sgf }).await;
        self.show().await
    }

    async fn show(&mut self) -> Result<()> {
        // A review is of a line, and the others are of the position that has just been left.
        if self.task.is_some_and(|task| task != Task::Review) {
            self.work(None).await?;
        }
        let stored = match &self.app.library {
            Some(library) => library.look_up(&self.tree.game(), self.visitor).await,
            None => None,
        };
        self.socket.send(&StudyNews::Place(Box::new(Place::new(&self.tree, stored)))).await;
        Ok(())
    }

    async fn work(&mut self, task: Option<Task>) -> Result<()> {
        Job::cancel(&mut self.job).await;
        let (game, line) = (self.tree.game(), self.tree.line().clone());
        let started = task.map(|task| {
            self.app.pool.long.start(move |signal, hand_over| {
                task.run(&game, line, signal, &|finding| hand_over(Ok(finding)))
                    .unwrap_or_else(|why| hand_over(Err(why)));
            })
        });
        self.task = task.filter(|_| matches!(started, Some(Ok(_))));
        self.socket.send(&StudyNews::Working { task: self.task }).await;
        self.job = started.transpose()?;
        Ok(())
    }

    async fn tell(&mut self, finding: Option<Result<Finding>>) -> Result<()> {
        let Some(finding) = finding.transpose()? else { return self.work(None).await };
        if let Finding::Proof { solution } = &finding
            && let Some(proof) = solution.verdict.proof().cloned()
        {
            self.edit(move |tree| add_proof(tree, &proof)).await?;
        }
        self.socket.send(&finding).await;
        Ok(())
    }
}

impl Place {
    fn new(tree: &Tree, stored: Option<Stored>) -> Self {
        let (line, ply) = (tree.line(), tree.ply());
        let moves = line.turns.iter().enumerate().map(|(ply, turn)| LineMove {
            color: turn.color,
            label: turn.point.map_or(Move::Pass, Move::Stone).to_string(),
            has_variations: tree.variations(ply).len() > 1,
        });
        Self {
            title: title(tree.record()),
            position: Position::new(&tree.game()),
            path: tree.path().to_vec(),
            ply,
            line: moves.collect(),
            variations: tree.variations(ply).into_iter().map(|(_, next)| next.to_string()).collect(),
            comment: line.comment(ply),
            illegal: line.bad_move.as_ref().map(|why| format!("Move {} is illegal: {why}", line.turns.len() + 1)),
            stored,
        }
    }
}
