<?xml version="1.0" encoding="UTF-8"?>
<collection xmlns="http://www.loc.gov/MARC21/slim">
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">cuda-by-example</controlfield>
    <controlfield tag="008">261225t20112011njua          001 0 eng d</controlfield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9780131387683</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">0131387685</subfield>
    </datafield>
    <datafield tag="050" ind1=" " ind2="4">
      <subfield code="a">QA76.76.A65</subfield>
      <subfield code="b">S255 2011</subfield>
    </datafield>
    <datafield tag="082" ind1="0" ind2="4">
      <subfield code="a">005.2/75</subfield>
    </datafield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Sanders, Jason,</subfield>
      <subfield code="e">author.</subfield>
      <subfield code="4">aut</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="0">
      <subfield code="a">CUDA by example :</subfield>
      <subfield code="b">an introduction to general-purpose GPU programming /</subfield>
      <subfield code="c">Jason Sanders, Edward Kandrot.</subfield>
    </datafield>
    <datafield tag="246" ind1="3" ind2="0">
      <subfield code="a">Introduction to general-purpose GPU programming</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="a">Upper Saddle River, NJ :</subfield>
      <subfield code="b">Addison-Wesley,</subfield>
      <subfield code="c">[2011]</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="4">
      <subfield code="c">©2011</subfield>
    </datafield>
    <datafield tag="300" ind1=" " ind2=" ">
      <subfield code="a">xix, 290 pages :</subfield>
      <subfield code="b">illustrations ;</subfield>
      <subfield code="c">23 cm</subfield>
    </datafield>
    <datafield tag="336" ind1=" " ind2=" ">
      <subfield code="a">text</subfield>
      <subfield code="b">txt</subfield>
      <subfield code="2">rdacontent</subfield>
    </datafield>
    <datafield tag="337" ind1=" " ind2=" ">
      <subfield code="a">unmediated</subfield>
      <subfield code="b">n</subfield>
      <subfield code="2">rdamedia</subfield>
    </datafield>
    <datafield tag="338" ind1=" " ind2=" ">
      <subfield code="a">volume</subfield>
      <subfield code="b">nc</subfield>
      <subfield code="2">rdacarrier</subfield>
    </datafield>
    <datafield tag="500" ind1=" " ind2=" ">
      <subfield code="a">Includes index.</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">Teaches CUDA C through small programs, from a first kernel to shared memory, atomics, streams and the use of several GPUs.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Application software</subfield>
      <subfield code="x">Development.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Computer architecture.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Parallel programming (Computer science)</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Application software</subfield>
      <subfield code="x">Development.</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst00811707</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Computer architecture.</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst00872026</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Parallel programming (Computer science)</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst01052939</subfield>
    </datafield>
    <datafield tag="700" ind1="1" ind2=" ">
      <subfield code="a">Kandrot, Edward,</subfield>
      <subfield code="e">author.</subfield>
      <subfield code="4">aut</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">hands-on-gpu-programming</controlfield>
    <controlfield tag="007">cr |||||||||||</controlfield>
    <controlfield tag="008">261225t20182018enka    o     000 0 eng d</controlfield>
    <datafield tag="015" ind1=" " ind2=" ">
      <subfield code="a">GBB965446</subfield>
      <subfield code="2">bnb</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9781788995221</subfield>
      <subfield code="q">(electronic book)</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">1788995228</subfield>
      <subfield code="q">(electronic book)</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="z">9781788993913</subfield>
      <subfield code="q">(paperback)</subfield>
    </datafield>
    <datafield tag="035" ind1=" " ind2=" ">
      <subfield code="a">(OCoLC)1078552287</subfield>
    </datafield>
    <datafield tag="050" ind1=" " ind2="4">
      <subfield code="a">QA76.642</subfield>
    </datafield>
    <datafield tag="082" ind1="0" ind2="4">
      <subfield code="a">005.275</subfield>
      <subfield code="2">23</subfield>
    </datafield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Tuomanen, Brian,</subfield>
      <subfield code="e">author.</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="0">
      <subfield code="a">Hands-on GPU programming with Python and CUDA :</subfield>
      <subfield code="b">explore high-performance parallel computing with CUDA /</subfield>
      <subfield code="c">Brian Tuomanen.</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="a">Birmingham, UK :</subfield>
      <subfield code="b">Packt Publishing Ltd,</subfield>
      <subfield code="c">[2018]</subfield>
    </datafield>
    <datafield tag="300" ind1=" " ind2=" ">
      <subfield code="a">1 online resource :</subfield>
      <subfield code="b">illustrations</subfield>
    </datafield>
    <datafield tag="336" ind1=" " ind2=" ">
      <subfield code="a">text</subfield>
      <subfield code="b">txt</subfield>
      <subfield code="2">rdacontent</subfield>
    </datafield>
    <datafield tag="337" ind1=" " ind2=" ">
      <subfield code="a">computer</subfield>
      <subfield code="b">c</subfield>
      <subfield code="2">rdamedia</subfield>
    </datafield>
    <datafield tag="338" ind1=" " ind2=" ">
      <subfield code="a">online resource</subfield>
      <subfield code="b">cr</subfield>
      <subfield code="2">rdacarrier</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">A course for Python programmers in running code on a graphics card with PyCUDA and Scikit-CUDA, which ends by building a neural network.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">CUDA (Computer architecture)</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Graphics processing units.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Python (Computer program language)</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">CUDA (Computer architecture)</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst01893392</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Graphics processing units.</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst01749680</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">Python (Computer program language)</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst01084736</subfield>
    </datafield>
    <datafield tag="776" ind1="0" ind2="8">
      <subfield code="i">Print version:</subfield>
      <subfield code="a">Tuomanen, Brian.</subfield>
      <subfield code="t">Hands-on GPU programming with Python and CUDA.</subfield>
      <subfield code="z">1788993918</subfield>
      <subfield code="w">(OCoLC)1048944265</subfield>
    </datafield>
    <datafield tag="856" ind1="4" ind2="0">
      <subfield code="u">https://learning.oreilly.com/library/view/~/9781788993913/</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 c 4500</leader>
    <controlfield tag="001">cuda-fortran</controlfield>
    <controlfield tag="007">cr |||||||||||</controlfield>
    <controlfield tag="008">261225s2014    ne      ob    001 0 eng d</controlfield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9780124169722</subfield>
      <subfield code="q">electronic book</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">0124169724</subfield>
      <subfield code="q">electronic book</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9780124169708</subfield>
    </datafield>
    <datafield tag="035" ind1=" " ind2=" ">
      <subfield code="a">(OCoLC)859156007</subfield>
    </datafield>
    <datafield tag="082" ind1="0" ind2="4">
      <subfield code="a">005.13/1</subfield>
      <subfield code="2">23</subfield>
    </datafield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Ruetsch, Gregory</subfield>
      <subfield code="e">Verfasser</subfield>
      <subfield code="4">aut</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="0">
      <subfield code="a">CUDA Fortran for scientists and engineers</subfield>
      <subfield code="b">best practices for efficient CUDA Fortran programming</subfield>
      <subfield code="c">Gregory Ruetsch, Massimiliano Fatica</subfield>
    </datafield>
    <datafield tag="246" ind1="1" ind2="3">
      <subfield code="a">Best practices for efficient CUDA Fortran programming</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="a">Amsterdam</subfield>
      <subfield code="b">Morgan Kaufmann</subfield>
      <subfield code="c">[2014]</subfield>
    </datafield>
    <datafield tag="300" ind1=" " ind2=" ">
      <subfield code="a">1 online resource</subfield>
    </datafield>
    <datafield tag="336" ind1=" " ind2=" ">
      <subfield code="a">text</subfield>
      <subfield code="b">txt</subfield>
      <subfield code="2">rdacontent</subfield>
    </datafield>
    <datafield tag="337" ind1=" " ind2=" ">
      <subfield code="a">computer</subfield>
      <subfield code="b">c</subfield>
      <subfield code="2">rdamedia</subfield>
    </datafield>
    <datafield tag="338" ind1=" " ind2=" ">
      <subfield code="a">online resource</subfield>
      <subfield code="b">cr</subfield>
      <subfield code="2">rdacarrier</subfield>
    </datafield>
    <datafield tag="504" ind1=" " ind2=" ">
      <subfield code="a">Includes bibliographical references and index</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">Explains how to move numerical Fortran code to one or more GPUs and how to measure and tune it, with case studies.</subfield>
    </datafield>
    <datafield tag="650" ind1="0" ind2="7">
      <subfield code="a">CUDA</subfield>
      <subfield code="g">Informatik</subfield>
      <subfield code="0">(DE-588)7719528-0</subfield>
      <subfield code="2">gnd</subfield>
    </datafield>
    <datafield tag="650" ind1="0" ind2="7">
      <subfield code="a">FORTRAN</subfield>
      <subfield code="0">(DE-588)4017984-9</subfield>
      <subfield code="2">gnd</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">FORTRAN (Computer program language)</subfield>
      <subfield code="2">fast</subfield>
    </datafield>
    <datafield tag="689" ind1="0" ind2="0">
      <subfield code="a">CUDA</subfield>
      <subfield code="g">Informatik</subfield>
      <subfield code="0">(DE-588)7719528-0</subfield>
      <subfield code="D">s</subfield>
    </datafield>
    <datafield tag="689" ind1="0" ind2="1">
      <subfield code="a">FORTRAN</subfield>
      <subfield code="0">(DE-588)4017984-9</subfield>
      <subfield code="D">s</subfield>
    </datafield>
    <datafield tag="689" ind1="0" ind2=" ">
      <subfield code="5">DE-604</subfield>
    </datafield>
    <datafield tag="700" ind1="1" ind2=" ">
      <subfield code="a">Fatica, Massimiliano</subfield>
      <subfield code="4">aut</subfield>
    </datafield>
    <datafield tag="856" ind1="4" ind2="0">
      <subfield code="3">Full text</subfield>
      <subfield code="u">http://www.sciencedirect.com/science/book/9780124169708</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">learn-cuda-programming</controlfield>
    <controlfield tag="007">cr |||||||||||</controlfield>
    <controlfield tag="008">261225s2019    enk     o     000 0 eng d</controlfield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Han, Jaegeun,</subfield>
      <subfield code="e">author.</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="0">
      <subfield code="a">Learn CUDA programming :</subfield>
      <subfield code="b">a beginner's guide to GPU programming and parallel computing with CUDA 10.x and C/C++ /</subfield>
      <subfield code="c">Jaegeun Han, Bharatkumar Sharma.</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="b">Packt Publishing,</subfield>
      <subfield code="c">2019.</subfield>
    </datafield>
    <datafield tag="300" ind1=" " ind2=" ">
      <subfield code="a">1 online resource</subfield>
    </datafield>
    <datafield tag="336" ind1=" " ind2=" ">
      <subfield code="a">text</subfield>
      <subfield code="b">txt</subfield>
      <subfield code="2">rdacontent</subfield>
    </datafield>
    <datafield tag="337" ind1=" " ind2=" ">
      <subfield code="a">computer</subfield>
      <subfield code="b">c</subfield>
      <subfield code="2">rdamedia</subfield>
    </datafield>
    <datafield tag="338" ind1=" " ind2=" ">
      <subfield code="a">online resource</subfield>
      <subfield code="b">cr</subfield>
      <subfield code="2">rdacarrier</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">An introduction to parallel computing on GPUs for readers who know C++, with some examples in Fortran and Python.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="7">
      <subfield code="a">CUDA (Computer architecture)</subfield>
      <subfield code="2">fast</subfield>
      <subfield code="0">(OCoLC)fst01893392</subfield>
    </datafield>
    <datafield tag="653" ind1=" " ind2=" ">
      <subfield code="a">Computing and Computers</subfield>
    </datafield>
    <datafield tag="700" ind1="1" ind2=" ">
      <subfield code="a">Sharma, Bharatkumar,</subfield>
      <subfield code="e">author.</subfield>
    </datafield>
    <datafield tag="856" ind1="4" ind2="0">
      <subfield code="u">http://cds.cern.ch/record/2704874</subfield>
    </datafield>
  </record>
  <record>
    <leader>00000nam a2200000 i 4500</leader>
    <controlfield tag="001">computacion-en-gpu</controlfield>
    <controlfield tag="008">261225s2011    ag            000 0 spa d</controlfield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9789503407592</subfield>
    </datafield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Piccoli, María Fabiana,</subfield>
      <subfield code="e">autor.</subfield>
      <subfield code="4">aut</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="0">
      <subfield code="a">Computación de alto desempeño en GPU /</subfield>
      <subfield code="c">María Fabiana Piccoli.</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="a">La Plata :</subfield>
      <subfield code="b">EDULP,</subfield>
      <subfield code="c">2011.</subfield>
    </datafield>
    <datafield tag="336" ind1=" " ind2=" ">
      <subfield code="a">text</subfield>
      <subfield code="b">txt</subfield>
      <subfield code="2">rdacontent</subfield>
    </datafield>
    <datafield tag="520" ind1=" " ind2=" ">
      <subfield code="a">A textbook in Spanish on using graphics processors for general computation, with first steps in CUDA, advice on performance, and exercises.</subfield>
    </datafield>
    <datafield tag="650" ind1="0" ind2="7">
      <subfield code="a">CUDA</subfield>
      <subfield code="g">Informatik</subfield>
      <subfield code="0">(DE-588)7719528-0</subfield>
      <subfield code="2">gnd</subfield>
    </datafield>
    <datafield tag="653" ind1=" " ind2=" ">
      <subfield code="a">high performance computing</subfield>
      <subfield code="a">GPGPU</subfield>
      <subfield code="a">CUDA memory hierarchy</subfield>
    </datafield>
    <datafield tag="856" ind1="4" ind2="2">
      <subfield code="3">Review</subfield>
      <subfield code="u">http://sedici.unlp.edu.ar/handle/10915/19714</subfield>
    </datafield>
  </record>
</collection>
