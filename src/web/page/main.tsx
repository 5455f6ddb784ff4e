// Chooses the screen by the address, and draws it with what lies over every screen.

import { Fragment, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { library } from "./app/library";
import { ScreenContext, screen, useScreen } from "./app/screen";
import { guardSecondTaps } from "./app/second-tap";
import { GameScreen } from "./game/screen";
import { takeDropsAndPastes, takeSharedPicture } from "./home/importing";
import { HomeScreen } from "./home/screen";
import { DrillScreen } from "./study/drill";
import { SeasonScreen } from "./study/season";
import { Banner } from "./ui/notices";

function Content() {
  const { path, complain } = useScreen();
  useLayoutEffect(() => void library.load().catch(complain), []);
  if (path[0] === "game") return <GameScreen />;
  if (path[0] === "season") return <SeasonScreen />;
  if (path[0] === "drill") return <DrillScreen />;
  return <HomeScreen />;
}

function OpenDialog() {
  const { dialog } = useScreen();
  return dialog ? <Fragment key={dialog.key}>{dialog.content}</Fragment> : null;
}

/** The key throws away all the state of one screen before the next. */
const App = () => (
  <ScreenContext.Provider value={screen.value} key={screen.value.key}>
    <Banner />
    <Content />
    <OpenDialog />
  </ScreenContext.Provider>
);

guardSecondTaps();
takeDropsAndPastes();
render(<App />, document.getElementById("app")!);
void takeSharedPicture();
library.adoptOldSettings().catch(screen.value.complain);
