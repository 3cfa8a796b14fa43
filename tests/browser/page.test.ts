import { after, before, describe } from "node:test";
import { airportTests } from "./airport";
import { boardTests } from "./board";
import { connectionTests } from "./connection";
import { controlTests } from "./controls";
import { crowdTests } from "./crowd";
import { setUp, tearDown } from "./fixture";
import { reportTests } from "./reports";
import { townTests } from "./town";

void describe("the page", () => {
  before(setUp);
  after(tearDown);
  airportTests();
  boardTests();
  crowdTests();
  townTests();
  controlTests();
  connectionTests();
  reportTests();
});
