package engine_test
import ("testing";"fmt";"bufio";"os";"bytes";"context";"warplab/engine";"warplab/engine/arch")
func TestServe(t *testing.T){
 ms:=chosen(t); var ls []engine.Launch
 for _,m:=range ms{ ls=append(ls,m.launch(gpuWith(""))); fmt.Print(m.Name," ")}
 fmt.Println()
 in:=bufio.NewScanner(os.Stdin)
 for in.Scan(){
  if in.Text()=="?" { for _,e:=range must(arch.Preset("h100")).Entries(){fmt.Printf("%s=%v ",e.Key,e.Value)}; fmt.Println(); continue}
  g:=gpuWith(in.Text())
  for i,l:=range ls{ l.GPU=g; l.Workers=1; l.Args=append([]engine.Arg(nil),l.Args...)
   for j,a:=range l.Args{ if a.Buffer!=nil && (j==0|| len(a.Buffer.Data)<1<<16) {b:=*a.Buffer; b.Data=bytes.Clone(b.Data); l.Args[j].Buffer=&b}}
   r:=must(engine.Run(context.Background(),l)); fmt.Print(float64(r.Cycles)/float64(ms[i].Measured.Cycles)," ")}
  fmt.Println()
 }
}
